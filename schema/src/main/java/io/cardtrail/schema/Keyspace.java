package io.cardtrail.schema;

import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.Row;
import io.cardtrail.schema.CassandraSettings.Datacenter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A keyspace as it should be, and how the live one differs. Reads only {@code system_schema}. */
record Keyspace(String name, List<Datacenter> datacenters, List<Change> changes) {

  /** The shared keyspace, then each datacenter's own. */
  static List<Keyspace> expected(CassandraSettings settings) {
    List<Keyspace> all = new ArrayList<>();
    all.add(
        new Keyspace(
            settings.keyspace(),
            settings.datacenters(),
            Migration.ALL.stream().flatMap(migration -> migration.changes().stream()).toList()));
    for (Datacenter datacenter : settings.datacenters()) {
      all.add(
          new Keyspace(
              settings.markerKeyspace(datacenter.name()),
              List.of(datacenter),
              List.of(Change.parse(Markers.CREATE_TABLE))));
    }
    return all;
  }

  String create() {
    return "CREATE KEYSPACE IF NOT EXISTS "
        + name
        + " WITH replication = "
        + literal(replication());
  }

  /**
   * Whether it exists. Other replication is never corrected here: new replicas would answer with
   * nothing until they were repaired.
   *
   * @throws SchemaMismatch if it exists with other replication
   */
  boolean exists(CqlSession session) {
    Row row =
        session
            .execute(
                "SELECT replication FROM system_schema.keyspaces WHERE keyspace_name = ?", name)
            .one();
    if (row == null) {
      return false;
    }
    Map<String, String> live = new TreeMap<>(row.getMap(0, String.class, String.class));
    live.computeIfPresent("class", (key, type) -> type.substring(type.lastIndexOf('.') + 1));
    if (!live.equals(replication())) {
      throw new SchemaMismatch(
          ("Keyspace %s is replicated as %s, but the configuration says %s. Correct"
                  + " cassandra.datacenters, or ALTER KEYSPACE and run `cardtrail repair`.")
              .formatted(name, literal(live), literal(replication())));
    }
    return true;
  }

  /** The first table or column that the live keyspace lacks. What it has besides is no fault. */
  Optional<String> firstMissing(CqlSession session) {
    Set<String> live = new HashSet<>();
    for (Row row :
        session.execute(
            "SELECT table_name, column_name FROM system_schema.columns WHERE keyspace_name = ?",
            name)) {
      live.add(row.getString(0));
      live.add(row.getString(0) + "." + row.getString(1));
    }
    for (Change change : changes) {
      if (!live.contains(change.table())) {
        return Optional.of("table " + change.table());
      }
      for (String column : change.columns()) {
        if (!live.contains(change.table() + "." + column)) {
          return Optional.of("column " + change.table() + "." + column);
        }
      }
    }
    return Optional.empty();
  }

  private Map<String, String> replication() {
    Map<String, String> options = new TreeMap<>(Map.of("class", "NetworkTopologyStrategy"));
    datacenters.forEach(each -> options.put(each.name(), Integer.toString(each.replicas())));
    return options;
  }

  private static String literal(Map<String, String> options) {
    return options.entrySet().stream()
        .map(option -> "'" + option.getKey() + "': '" + option.getValue() + "'")
        .collect(joining(", ", "{", "}"));
  }
}
