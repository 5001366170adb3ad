package io.cardtrail.service.store.cassandra;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Order;
import io.cardtrail.service.domain.Position;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Version;
import io.cardtrail.service.store.RowRange;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** {@code transactions_by_card_day}. */
final class RecordTable {
  private static final String SELECT =
      "SELECT " + RecordColumns.SELECTED + " FROM $.transactions_by_card_day WHERE card = ? AND ";
  private static final String ONE_VERSION =
      "day = ? AND occurred_at = ? AND id = ? AND fingerprint = ?";

  private record Partition(String card, int day) {}

  private final PreparedStatement insert;
  private final PreparedStatement older;
  private final PreparedStatement newer;
  private final PreparedStatement ofDays;
  private final PreparedStatement one;
  private final PreparedStatement keep;

  RecordTable(Preparer cql) {
    insert =
        cql.prepare(
            "INSERT INTO $.transactions_by_card_day ("
                + RecordColumns.WRITTEN
                + ") VALUES (?"
                + ", ?".repeat(RecordColumns.WRITTEN_COUNT - 1)
                + ") USING TIMESTAMP ?");
    older = cql.prepare(SELECT + "day = ? AND (occurred_at, id) < (?, ?) LIMIT ?");
    newer =
        cql.prepare(
            SELECT + "day = ? AND (occurred_at, id) > (?, ?) ORDER BY occurred_at ASC LIMIT ?");
    ofDays = cql.prepare(SELECT + "day IN ? PER PARTITION LIMIT ?");
    one = cql.prepare(SELECT + ONE_VERSION);
    keep =
        cql.prepare(
            "UPDATE $.transactions_by_card_day USING TIMESTAMP ? SET kept_fingerprint = ? WHERE card = ? AND "
                + ONE_VERSION);
  }

  void write(Cql cql, List<Recorded> rows) {
    Map<Partition, List<BoundStatement>> partitions = new LinkedHashMap<>();
    for (Recorded row : rows) {
      partitions
          .computeIfAbsent(
              new Partition(row.transaction().card(), row.transaction().day()),
              key -> new ArrayList<>())
          .add(
              RecordColumns.bind(cql.bind(insert), row)
                  .setLong(
                      RecordColumns.WRITTEN_COUNT, RecordColumns.timestampFor(row.recordedAt()))
                  .build());
    }
    Batches batches = new Batches(cql, Cql.profileFor(rows.size()));
    partitions.values().forEach(batches::addPartition);
    batches.run();
  }

  RowRange.Rows read(Cql cql, RowRange range) {
    List<Row> found =
        cql.run(
            cql.bind(
                    range.order() == Order.DESC ? older : newer,
                    range.card(),
                    Columns.date(range.day()),
                    Instant.ofEpochMilli(range.after().occurredAt()),
                    range.after().id(),
                    range.limit())
                .setExecutionProfileName(Cql.BULK)
                .build());
    if (found.size() < range.limit()) {
      return new RowRange.Rows(counting(found), null);
    }
    // The last position may have more versions, so it is left to the next read.
    Position cut = RecordColumns.position(found.get(found.size() - 1));
    int end = found.size();
    while (end > 0 && RecordColumns.position(found.get(end - 1)).equals(cut)) {
      end--;
    }
    return end == 0
        ? read(
            cql,
            new RowRange(
                range.card(), range.day(), range.order(), range.after(), range.limit() * 2))
        : new RowRange.Rows(
            counting(found.subList(0, end)), RecordColumns.position(found.get(end - 1)));
  }

  Map<Integer, List<Recorded>> shortDays(Cql cql, String card, List<Integer> days, int limitEach) {
    Map<Integer, List<Row>> byDay = new HashMap<>();
    days.forEach(day -> byDay.put(day, new ArrayList<>()));
    BoundStatement query =
        cql.bind(ofDays, card)
            .setList(1, days.stream().map(Columns::date).toList(), LocalDate.class)
            .setInt(2, limitEach)
            .setExecutionProfileName(days.size() > 2 ? Cql.BULK : null)
            .build();
    for (Row row : cql.run(query)) {
      Objects.requireNonNull(byDay.get(RecordColumns.day(row))).add(row);
    }
    Map<Integer, List<Recorded>> whole = new HashMap<>();
    byDay.forEach(
        (day, rows) -> {
          if (rows.size() < limitEach) {
            whole.put(day, counting(rows));
          }
        });
    return whole;
  }

  private static List<Recorded> counting(List<Row> rows) {
    return rows.stream().filter(RecordColumns::counts).map(RecordColumns::read).toList();
  }

  Optional<Recorded> row(Cql cql, CardId key, Version version) {
    return cql
        .run(
            cql.bind(
                    one,
                    key.card(),
                    Columns.date(version.day()),
                    Instant.ofEpochMilli(version.occurredAt()),
                    key.id(),
                    version.fingerprint())
                .build())
        .stream()
        .filter(RecordColumns::isWritten)
        .map(RecordColumns::read)
        .findAny();
  }

  void keep(Cql cql, CardId key, List<Version> versions, Version kept) {
    long timestamp = RecordColumns.timestampFor(kept.recordedAt());
    cql.runAll(
        versions.stream()
            .map(
                version ->
                    cql.bind(
                            keep,
                            timestamp,
                            kept.fingerprint(),
                            key.card(),
                            Columns.date(version.day()),
                            Instant.ofEpochMilli(version.occurredAt()),
                            key.id(),
                            version.fingerprint())
                        .build())
            .toList());
  }
}
