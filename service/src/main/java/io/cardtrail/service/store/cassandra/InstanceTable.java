package io.cardtrail.service.store.cassandra;

import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import io.cardtrail.service.store.InstanceReport;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** {@code instances}. */
final class InstanceTable {
  private final PreparedStatement report;
  private final PreparedStatement all;

  InstanceTable(Preparer cql) {
    report =
        cql.prepare(
            "UPDATE $.instances USING TIMESTAMP ? SET home = ?, beat = ?, drained_through = ?, idle = ?,"
                + " question = ?, answers = ?, evictions = ? WHERE shard = 0 AND instance = ?");
    all =
        cql.prepare(
            "SELECT instance, home, beat, drained_through, idle, question, answers, evictions, repaired_through FROM $.instances WHERE shard = 0");
  }

  void report(Cql cql, InstanceReport own) {
    cql.run(
        cql.bind(
                report,
                own.beat(),
                own.home(),
                own.beat(),
                Instant.ofEpochMilli(own.drainedThrough()),
                own.idle(),
                own.question(),
                own.answers(),
                own.evictions(),
                own.instance())
            .build());
  }

  List<InstanceReport> reports(Cql cql) {
    return cql.run(cql.bind(all).build()).stream()
        .filter(row -> !row.isNull(2))
        .map(
            row ->
                new InstanceReport(
                    Columns.text(row, 0),
                    Columns.text(row, 1),
                    row.getLong(2),
                    Columns.millis(row, 3),
                    row.getBoolean(4),
                    row.getLong(5),
                    stamps(row, 6),
                    stamps(row, 7),
                    row.getLong(8)))
        .toList();
  }

  private static Map<String, Long> stamps(Row row, int index) {
    return Objects.requireNonNull(row.getMap(index, String.class, Long.class));
  }
}
