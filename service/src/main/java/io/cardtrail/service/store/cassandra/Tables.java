package io.cardtrail.service.store.cassandra;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import io.cardtrail.schema.CassandraSettings;
import io.cardtrail.schema.Markers;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One session with every statement prepared. */
record Tables(
    CqlSession session,
    BoundStatement markerQuery,
    RecordTable record,
    IndexTables index,
    BlockTable blocks,
    ConflictTable conflicts,
    InstanceTable instances,
    SettingsTable settings) {

  static Tables prepare(CqlSession session, CassandraSettings settings, String datacenter) {
    Preparer cql = new Preparer(session, settings.keyspace());
    return new Tables(
        session,
        session
            .prepare(Markers.select(settings, datacenter))
            .bind()
            .setConsistencyLevel(ConsistencyLevel.LOCAL_QUORUM),
        new RecordTable(cql),
        new IndexTables(cql),
        new BlockTable(cql),
        new ConflictTable(cql),
        new InstanceTable(cql),
        new SettingsTable(cql));
  }

  static Optional<UUID> markerIn(@Nullable Row row) {
    return Optional.ofNullable(row).map(found -> found.getUuid(0));
  }
}
