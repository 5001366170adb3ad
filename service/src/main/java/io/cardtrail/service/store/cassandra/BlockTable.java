package io.cardtrail.service.store.cassandra;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import io.cardtrail.service.domain.Order;
import io.cardtrail.service.store.Chunk;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** {@code day_blocks}. */
public final class BlockTable {
  /** The days of one partition. */
  public static final int ERA_DAYS = 1024;

  private final PreparedStatement insert;
  private final PreparedStatement newest;
  private final PreparedStatement oldest;

  BlockTable(Preparer cql) {
    insert =
        cql.prepare(
            "UPDATE $.day_blocks SET data = ? WHERE card = ? AND era = ? AND day = ? AND chunk = ?");
    String select =
        "SELECT day, chunk, data FROM $.day_blocks WHERE card = ? AND era = ? AND day >= ? AND day <= ?";
    newest = cql.prepare(select + " LIMIT ?");
    oldest = cql.prepare(select + " ORDER BY day ASC LIMIT ?");
  }

  List<Chunk> read(Cql cql, String card, int first, int last, Order order, int limit) {
    List<Chunk> chunks = new ArrayList<>();
    int eras = last / ERA_DAYS - first / ERA_DAYS + 1;
    for (int step = 0; step < eras && chunks.size() < limit; step++) {
      int era = order == Order.DESC ? last / ERA_DAYS - step : first / ERA_DAYS + step;
      BoundStatement query =
          cql.bind(
                  order == Order.DESC ? newest : oldest,
                  card,
                  era,
                  Columns.date(first),
                  Columns.date(last),
                  limit - chunks.size())
              .build();
      for (Row row : cql.run(query)) {
        ByteBuffer data =
            Objects.requireNonNullElseGet(row.getBytesUnsafe(2), () -> ByteBuffer.allocate(0));
        chunks.add(new Chunk(Columns.day(row, 0), row.getInt(1), data));
      }
    }
    return chunks;
  }

  void write(Cql cql, String card, List<Chunk> chunks) {
    Map<Integer, List<BoundStatement>> byEra = new TreeMap<>();
    for (Chunk chunk : chunks) {
      int era = chunk.day() / ERA_DAYS;
      byEra
          .computeIfAbsent(era, first -> new ArrayList<>())
          .add(
              cql.bind(insert, chunk.data(), card, era, Columns.date(chunk.day()), chunk.index())
                  .build());
    }
    Batches batches = new Batches(cql, Cql.BULK);
    byEra.values().forEach(batches::addPartition);
    batches.run();
  }
}
