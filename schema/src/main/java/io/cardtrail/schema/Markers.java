package io.cardtrail.schema;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import java.util.Optional;
import java.util.UUID;

/**
 * A datacenter's marker: one row that is replicated nowhere else, so that it vanishes with the
 * datacenter's data. Without its marker a datacenter never answers alone.
 */
public final class Markers {
  static final String CREATE_TABLE =
      """
      CREATE TABLE IF NOT EXISTS marker (
        name text PRIMARY KEY,
        value uuid
      ) WITH comment = 'Present while this datacenter has not lost its data. Only the first migration and a full repair write it.'\
      """;

  private Markers() {}

  /** The query for a marker's {@code value}. It returns no row in a wiped datacenter. */
  public static String select(CassandraSettings settings, String datacenter) {
    return "SELECT value FROM " + table(settings, datacenter) + " WHERE name = 'marker'";
  }

  /** Reads a marker at a quorum of its datacenter, through a session on either datacenter. */
  public static Optional<UUID> read(
      CqlSession session, CassandraSettings settings, String datacenter) {
    Row row =
        session
            .execute(
                SimpleStatement.newInstance(select(settings, datacenter))
                    .setConsistencyLevel(ConsistencyLevel.QUORUM))
            .one();
    return Optional.ofNullable(row).map(found -> found.getUuid("value"));
  }

  /**
   * Declares that a datacenter has all the data. A marker that is there keeps its value.
   *
   * @return whether the marker was missing
   */
  public static boolean restore(CqlSession session, CassandraSettings settings, String datacenter) {
    Optional<UUID> present = read(session, settings, datacenter);
    session.execute(
        SimpleStatement.newInstance(
                "INSERT INTO "
                    + table(settings, datacenter)
                    + " (name, value) VALUES ('marker', ?)",
                present.orElseGet(UUID::randomUUID))
            .setConsistencyLevel(ConsistencyLevel.ALL));
    return present.isEmpty();
  }

  public static String table(CassandraSettings settings, String datacenter) {
    return settings.markerKeyspace(datacenter) + ".marker";
  }
}
