package io.cardtrail.ops.bench.stores;

import static java.util.Objects.requireNonNull;

import io.cardtrail.service.domain.Channel;
import io.cardtrail.service.domain.Location;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Spelled;
import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.domain.TransactionStatus;
import io.cardtrail.service.domain.TransactionType;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A driver's row of {@link PeerLedger#COLUMNS}, numbered from zero. */
interface Columns<E extends Exception> {
  int LATITUDE = 10;

  @Nullable String text(int column) throws E;

  long integer(int column) throws E;

  @Nullable Double decimal(int column) throws E;

  default Recorded read(String card) throws E {
    String channel = text(7);
    Double latitude = decimal(LATITUDE);
    Double longitude = decimal(LATITUDE + 1);
    Transaction row =
        new Transaction(
            requireNonNull(text(0)),
            card,
            integer(1),
            integer(3),
            requireNonNull(text(4)),
            spelled(TransactionType.values(), text(5)),
            spelled(TransactionStatus.values(), text(6)),
            channel == null ? null : spelled(Channel.values(), channel),
            /* relatedId= */ null,
            /* merchantId= */ text(8),
            /* merchantName= */ null,
            /* merchantCategory= */ null,
            /* terminalId= */ null,
            /* customerId= */ null,
            /* description= */ null,
            /* country= */ text(9),
            latitude == null || longitude == null ? null : new Location(latitude, longitude),
            Map.of());
    return new Recorded(row, integer(2), 0);
  }

  private static <T extends Spelled> T spelled(T[] choices, @Nullable String text) {
    return Spelled.find(choices, requireNonNull(text)).orElseThrow();
  }
}
