package io.cardtrail.schema;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Applies and checks the schema. */
public final class Schema {
  private static final Change MIGRATIONS =
      Change.parse(
          """
          CREATE TABLE IF NOT EXISTS migrations (
            name text PRIMARY KEY,
            applied_at timestamp
          ) WITH comment = 'The schema migrations that have been applied in full.'\
          """);

  private Schema() {}

  /**
   * Brings the keyspaces up to date. It is safe to repeat, to interrupt and to run from two places
   * at once. A change needs every node up; finding that there is none needs one datacenter.
   */
  public static void migrate(CassandraSettings settings, Consumer<String> progress) {
    try (CqlSession session = Sessions.openAny(settings)) {
      migrate(session, settings, progress);
    }
  }

  /** The same, through a session that the caller has open. */
  public static void migrate(
      CqlSession session, CassandraSettings settings, Consumer<String> progress) {
    boolean whole = firstGap(session, settings).isEmpty();
    if (!whole || !pending(session, settings, ConsistencyLevel.LOCAL_QUORUM).isEmpty()) {
      apply(session, settings, progress);
      check(session, settings);
    }
    progress.accept("The schema of " + settings.keyspace() + " is up to date.");
  }

  /**
   * Checks replication, tables and columns. It reads no rows of ours, so it passes in a wiped
   * datacenter and with the other one down. A newer schema passes too, for rolling upgrades.
   *
   * @throws SchemaMismatch naming the fix
   */
  public static void check(CqlSession session, CassandraSettings settings) {
    Optional<String> gap = firstGap(session, settings);
    if (gap.isPresent()) {
      throw new SchemaMismatch(gap.get() + ". Run `cardtrail migrate`.");
    }
  }

  private static Optional<String> firstGap(CqlSession session, CassandraSettings settings) {
    for (Keyspace keyspace : Keyspace.expected(settings)) {
      if (!keyspace.exists(session)) {
        return Optional.of("Keyspace " + keyspace.name() + " does not exist");
      }
      Optional<String> missing = keyspace.firstMissing(session);
      if (missing.isPresent()) {
        return Optional.of("Keyspace " + keyspace.name() + " has no " + missing.get());
      }
    }
    return Optional.empty();
  }

  private static void apply(
      CqlSession session, CassandraSettings settings, Consumer<String> progress) {
    Coordinator coordinator = new Coordinator(session);
    coordinator.awaitNodes(settings.datacenters());
    progress.accept("Creating the keyspaces and tables of " + settings.keyspace());
    List<Keyspace> keyspaces = Keyspace.expected(settings);
    keyspaces.forEach(keyspace -> coordinator.execute(keyspace.create()));
    coordinator.execute(MIGRATIONS.cql(settings.keyspace()));
    for (Keyspace keyspace : keyspaces) {
      // Whatever has been recorded, so that a dropped table of derived data comes back.
      keyspace.changes().stream()
          .filter(change -> !change.columns().isEmpty())
          .forEach(change -> coordinator.execute(change.cql(keyspace.name())));
    }
    coordinator.awaitAgreement();

    // At ALL: a wiped datacenter has forgotten the first migration, and must not get its marker.
    for (Migration migration : pending(session, settings, ConsistencyLevel.ALL)) {
      for (Change change : migration.changes()) {
        if (change.columns().isEmpty()) {
          coordinator.execute(change.cql(settings.keyspace()));
          coordinator.awaitAgreement();
        }
      }
      if (migration.equals(Migration.ALL.get(0))) {
        settings.datacenterNames().forEach(name -> Markers.restore(session, settings, name));
      }
      session.execute(
          SimpleStatement.newInstance(
                  "INSERT INTO %s.migrations (name, applied_at) VALUES (?, toTimestamp(now()))"
                      .formatted(settings.keyspace()),
                  migration.name())
              .setConsistencyLevel(ConsistencyLevel.ALL));
      progress.accept("Applied " + migration.name());
    }
  }

  private static List<Migration> pending(
      CqlSession session, CassandraSettings settings, ConsistencyLevel consistency) {
    Set<String> applied = new HashSet<>();
    session
        .execute(
            SimpleStatement.newInstance("SELECT name FROM " + settings.keyspace() + ".migrations")
                .setConsistencyLevel(consistency))
        .forEach(row -> applied.add(row.getString(0)));
    return Migration.ALL.stream().filter(each -> !applied.contains(each.name())).toList();
  }
}
