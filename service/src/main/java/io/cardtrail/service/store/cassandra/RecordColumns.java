package io.cardtrail.service.store.cassandra;

import com.datastax.oss.driver.api.core.cql.BoundStatementBuilder;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.type.codec.TypeCodecs;
import io.cardtrail.service.domain.Channel;
import io.cardtrail.service.domain.Location;
import io.cardtrail.service.domain.Position;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Spelled;
import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.domain.TransactionStatus;
import io.cardtrail.service.domain.TransactionType;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A transaction as a row of {@code transactions_by_card_day}. */
public final class RecordColumns {
  /** What an insert sets, in the order of {@link #bind}. */
  static final String WRITTEN =
      "card, day, occurred_at, id, fingerprint, recorded_at, amount, currency, type, status,"
          + " channel, related_id, merchant_id, merchant_name, merchant_category, terminal_id,"
          + " customer_id, description, country, latitude, longitude, attributes";

  static final int WRITTEN_COUNT = 22;

  /** What a query must select, first and in this order, for the methods here. */
  public static final String SELECTED = WRITTEN + ", kept_fingerprint";

  private static final long TIMESTAMP_ORIGIN_MICROS = 10_000_000_000_000_000L;

  private RecordColumns() {}

  /** The write timestamp that makes the earliest acceptance stand. */
  public static long timestampFor(long recordedAt) {
    return TIMESTAMP_ORIGIN_MICROS - recordedAt * 1000;
  }

  /**
   * False for a version that lost a conflict, and for a conflict's mark that came before its row.
   */
  public static boolean counts(Row row) {
    return isWritten(row) && (row.isNull(22) || row.getLong(22) == row.getLong(4));
  }

  public static boolean isWritten(Row row) {
    return !row.isNull(5);
  }

  static int day(Row row) {
    return Columns.day(row, 1);
  }

  static Position position(Row row) {
    return new Position(Columns.millis(row, 2), Columns.text(row, 3));
  }

  /** Reads a row that {@link #isWritten}. */
  public static Recorded read(Row row) {
    String channel = optional(row, 10);
    Transaction transaction =
        new Transaction(
            Columns.text(row, 3),
            Columns.text(row, 0),
            Columns.millis(row, 2),
            row.getLong(6),
            Columns.text(row, 7),
            Spelled.find(TransactionType.values(), Columns.text(row, 8)).orElseThrow(),
            Spelled.find(TransactionStatus.values(), Columns.text(row, 9)).orElseThrow(),
            channel == null ? null : Spelled.find(Channel.values(), channel).orElseThrow(),
            optional(row, 11),
            optional(row, 12),
            optional(row, 13),
            optional(row, 14),
            optional(row, 15),
            optional(row, 16),
            optional(row, 17),
            optional(row, 18),
            row.isNull(19) ? null : new Location(row.getDouble(19), row.getDouble(20)),
            row.isNull(21)
                ? Map.of()
                : Objects.requireNonNull(row.getMap(21, String.class, String.class)));
    return new Recorded(transaction, Columns.millis(row, 5), row.getLong(4));
  }

  private static @Nullable String optional(Row row, int index) {
    return row.get(index, TypeCodecs.TEXT);
  }

  /** An absent field stays unset: a null would be a tombstone. */
  static BoundStatementBuilder bind(BoundStatementBuilder insert, Recorded recorded) {
    Transaction row = recorded.transaction();
    Channel channel = row.channel();
    BoundStatementBuilder bound =
        insert
            .set(0, row.card(), TypeCodecs.TEXT)
            .set(1, LocalDate.ofEpochDay(row.day()), TypeCodecs.DATE)
            .set(2, Instant.ofEpochMilli(row.occurredAt()), TypeCodecs.TIMESTAMP)
            .set(3, row.id(), TypeCodecs.TEXT)
            .set(4, recorded.fingerprint(), TypeCodecs.BIGINT)
            .set(5, Instant.ofEpochMilli(recorded.recordedAt()), TypeCodecs.TIMESTAMP)
            .set(6, row.amount(), TypeCodecs.BIGINT);
    @Nullable String[] texts = {
      row.currency(),
      row.type().text(),
      row.status().text(),
      channel == null ? null : channel.text(),
      row.relatedId(),
      row.merchantId(),
      row.merchantName(),
      row.merchantCategory(),
      row.terminalId(),
      row.customerId(),
      row.description(),
      row.country()
    };
    for (int at = 0; at < texts.length; at++) {
      bound = texts[at] == null ? bound : bound.set(7 + at, texts[at], TypeCodecs.TEXT);
    }
    Location location = row.location();
    if (location != null) {
      bound = bound.setDouble(19, location.latitude()).setDouble(20, location.longitude());
    }
    return row.attributes().isEmpty()
        ? bound
        : bound.setMap(21, row.attributes(), String.class, String.class);
  }
}
