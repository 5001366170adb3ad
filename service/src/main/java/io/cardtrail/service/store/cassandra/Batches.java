package io.cardtrail.service.store.cassandra;

import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.BatchableStatement;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gathers writes into unlogged batches. They give no atomicity here; they are used because a
 * request costs far more than a row does.
 */
final class Batches {
  /** Cassandra refuses a batch of several partitions at 50 KiB. */
  private static final int SHARED_BYTES = 40 << 10;

  private static final int ONE_PARTITION_BYTES = 512 << 10;

  /** More than Cassandra counts for a cell beside its value. */
  private static final int CELL_BYTES = 24;

  /** The coordinator syncs its commit log for one partition after the other. */
  private static final int MAX_PARTITIONS = 16;

  private final Cql cql;
  private final @Nullable String profile;
  private final List<Statement<?>> ready = new ArrayList<>();
  private final List<BoundStatement> open = new ArrayList<>();
  private int openBytes;
  private int openPartitions;

  Batches(Cql cql, @Nullable String profile) {
    this.cql = cql;
    this.profile = profile;
  }

  /** Adds statements that share a partition key. */
  void addPartition(List<BoundStatement> statements) {
    int bytes = statements.stream().mapToInt(Batches::sizeOf).sum();
    if (openBytes + bytes > SHARED_BYTES || openPartitions == MAX_PARTITIONS) {
      seal();
    }
    openPartitions++;
    for (BoundStatement statement : statements) {
      if (openBytes > ONE_PARTITION_BYTES) {
        seal();
      }
      open.add(statement);
      openBytes += sizeOf(statement);
    }
  }

  void run() {
    seal();
    cql.runAll(ready);
  }

  private void seal() {
    if (open.size() == 1) {
      ready.add(open.get(0).setExecutionProfileName(profile));
    } else if (!open.isEmpty()) {

      ready.add(
          BatchStatement.builder(BatchType.UNLOGGED)
              .addStatements(List.<BatchableStatement<?>>copyOf(open))
              .setConsistencyLevel(cql.consistency())
              .setExecutionProfileName(profile)
              .build());
    }
    open.clear();
    openBytes = 0;
    openPartitions = 0;
  }

  private static int sizeOf(BoundStatement statement) {
    int bytes = 0;
    for (ByteBuffer value : statement.getValues()) {
      bytes += value.hasRemaining() ? CELL_BYTES + value.remaining() : 0;
    }
    return bytes;
  }
}
