package io.cardtrail.service.store.cassandra;

import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import io.cardtrail.service.domain.CardId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code conflicts}. Each count is its own write timestamp, so the greatest stands. */
final class ConflictTable {
  private static final int SCAN_ROWS = 1000;
  private static final String ONE = " WHERE shard = 0 AND card = ? AND id = ?";

  private final PreparedStatement list;
  private final PreparedStatement acknowledge;
  private final PreparedStatement one;
  private final PreparedStatement scan;

  ConflictTable(Preparer cql) {
    list = cql.prepare("UPDATE $.conflicts USING TIMESTAMP ? SET versions = ?" + ONE);
    acknowledge =
        cql.prepare("UPDATE $.conflicts USING TIMESTAMP ? SET acknowledged_versions = ?" + ONE);
    one = cql.prepare("SELECT versions FROM $.conflicts" + ONE);
    scan =
        cql.prepare(
            "SELECT card, id, versions, acknowledged_versions FROM $.conflicts WHERE shard = 0 AND (card, id) > (?, ?) LIMIT "
                + SCAN_ROWS);
  }

  void list(Cql cql, CardId key, int versions) {
    cql.run(cql.bind(list, (long) versions, versions, key.card(), key.id()).build());
  }

  boolean acknowledge(Cql cql, CardId key) {
    List<Row> found = cql.run(cql.bind(one, key.card(), key.id()).build());
    for (Row row : found) {
      cql.run(
          cql.bind(acknowledge, (long) row.getInt(0), row.getInt(0), key.card(), key.id()).build());
    }
    return !found.isEmpty();
  }

  List<CardId> open(Cql cql, @Nullable CardId after, int limit) {
    List<CardId> open = new ArrayList<>();
    CardId from = Objects.requireNonNullElse(after, new CardId("", ""));
    List<Row> rows;
    do {
      rows = cql.run(cql.bind(scan, from.card(), from.id()).build());
      for (Row row : rows) {
        from = new CardId(Columns.text(row, 0), Columns.text(row, 1));
        if (open.size() < limit && row.getInt(2) > row.getInt(3)) {
          open.add(from);
        }
      }
    } while (rows.size() == SCAN_ROWS && open.size() < limit);
    return open;
  }
}
