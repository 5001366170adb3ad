package io.cardtrail.ops.promises;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import io.cardtrail.ops.cluster.LocalCluster;
import io.cardtrail.ops.cluster.Role;
import io.cardtrail.schema.Sessions;
import io.cardtrail.service.history.Block;
import io.cardtrail.service.store.Chunk;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.List;

/** Looks at, and damages, what Cassandra holds of a card, in every replica. */
final class Tables implements AutoCloseable {
  private static final String DAY_OF_BLOCKS = " WHERE card = ? AND era = ? AND day = ?";

  private final CqlSession session;

  Tables(LocalCluster cluster) {
    session = Sessions.openAny(cluster.cassandra(Role.ADMIN));
  }

  /** The record's rows, whether they count or not. */
  List<Long> recordedAmounts(Card card, LocalDate day) {
    return run(
            "SELECT amount FROM cardtrail.transactions_by_card_day WHERE card = ? AND day = ?",
            card.token(),
            day)
        .stream()
        .map(row -> row.getLong(0))
        .toList();
  }

  List<Chunk> chunks(Card card, LocalDate day) {
    return run(
            "SELECT chunk, data FROM cardtrail.day_blocks" + DAY_OF_BLOCKS,
            card.token(),
            era(day),
            day)
        .stream()
        .map(row -> new Chunk((int) day.toEpochDay(), row.getInt(0), row.getByteBuffer(1)))
        .toList();
  }

  /** Whether the day has a whole block that is as new as its stamps. */
  boolean isPacked(Card card, LocalDate day) {
    List<Row> stamps =
        run(
            "SELECT writer, stamp FROM cardtrail.card_days WHERE card = ? AND day = ?",
            card.token(),
            day);
    return Block.open(card.token(), chunks(card, day))
        .filter(
            block ->
                stamps.stream()
                    .allMatch(row -> block.stamps().covers(row.getString(0), row.getLong(1))))
        .isPresent();
  }

  void writeChunk(Card card, LocalDate day, int index, ByteBuffer data) {
    run(
        "UPDATE cardtrail.day_blocks SET data = ?" + DAY_OF_BLOCKS + " AND chunk = ?",
        data,
        card.token(),
        era(day),
        day,
        index);
  }

  void deleteChunk(Card card, LocalDate day, int index) {
    run(
        "DELETE FROM cardtrail.day_blocks" + DAY_OF_BLOCKS + " AND chunk = ?",
        card.token(),
        era(day),
        day,
        index);
  }

  List<Row> run(String cql, Object... values) {
    return session
        .execute(SimpleStatement.newInstance(cql, values).setConsistencyLevel(ConsistencyLevel.ALL))
        .all();
  }

  private static int era(LocalDate day) {
    return (int) day.toEpochDay() / 1024;
  }

  @Override
  public void close() {
    session.close();
  }
}
