package io.cardtrail.ops.bench.stores;

import com.google.common.collect.Comparators;
import io.cardtrail.service.domain.Order;
import io.cardtrail.service.domain.Position;
import io.cardtrail.service.domain.SliceQuery;

/** The two positions that the rows of a page lie strictly between. */
record Bounds(Position low, Position high) {
  static Bounds of(SliceQuery query) {
    if (query.knownAt() != Long.MAX_VALUE) {
      throw PeerLedger.unable("slices with knownAt");
    }
    // The empty id sorts before every real one.
    Position low = new Position(query.from(), "");
    Position high = new Position(query.to(), "");
    Position after = query.after();
    if (after == null) {
      return new Bounds(low, high);
    }
    return query.order() == Order.ASC
        ? new Bounds(Comparators.max(low, after), high)
        : new Bounds(low, Comparators.min(high, after));
  }
}
