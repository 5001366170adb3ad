package io.cardtrail.service.history;

import io.cardtrail.service.domain.Days;
import io.cardtrail.service.domain.Order;
import io.cardtrail.service.domain.Position;
import io.cardtrail.service.domain.SliceQuery;

/**
 * The rows of a card between two positions, both exclusive. A position with an empty id lies before
 * every row of its millisecond.
 *
 * @param wantedRows about how many rows the reader will take
 */
record Span(String card, Position oldest, Position newest, Order order, int wantedRows) {

  static Span of(SliceQuery query) {
    Position oldest = before(query.from());
    Position newest = before(query.to());
    Position after = query.after();
    if (after != null && query.order() == Order.ASC && after.compareTo(oldest) > 0) {
      oldest = after;
    }
    if (after != null && query.order() == Order.DESC && after.compareTo(newest) < 0) {
      newest = after;
    }
    // One more row tells whether another page follows.
    return new Span(query.card(), oldest, newest, query.order(), query.limit() + 1);
  }

  static Position before(long epochMillis) {
    return new Position(epochMillis, "");
  }

  int firstDay() {
    return Days.of(oldest.occurredAt());
  }

  int lastDay() {
    return Math.max(firstDay(), Days.of(newest.occurredAt()));
  }

  Position start() {
    return order == Order.DESC ? newest : oldest;
  }

  /** Whether a walk in this order comes to {@code one} no later than to {@code other}. */
  boolean reaches(Position one, Position other) {
    return order == Order.DESC ? one.compareTo(other) >= 0 : one.compareTo(other) <= 0;
  }

  boolean goesPast(Position position) {
    return !reaches(order == Order.DESC ? oldest : newest, position);
  }

  /** The last position of a day in this order. */
  Position endOf(int day) {
    return before(Days.startOf(order == Order.DESC ? day : day + 1));
  }
}
