package io.cardtrail.schema;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.ResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.Node;
import io.cardtrail.schema.CassandraSettings.Datacenter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * The one node that takes all of a migration's schema changes. It applies them in order, so the
 * other nodes need to be waited for only once, at the end.
 */
public final class Coordinator {
  private static final Duration GOSSIP_WAIT = Duration.ofSeconds(20);
  private static final Duration AGREEMENT_WAIT = Duration.ofSeconds(90);
  private static final Duration POLL = Duration.ofMillis(100);

  private final CqlSession session;
  private final Node node;

  public Coordinator(CqlSession session) {
    this.session = session;
    this.node =
        session.getMetadata().getNodes().values().stream()
            .filter(candidate -> candidate.getOpenConnections() > 0)
            .min(Comparator.comparing(candidate -> String.valueOf(candidate.getHostId())))
            .orElseThrow(() -> new SchemaMismatch("No Cassandra node is connected. Start one."));
  }

  public ResultSet execute(String cql) {
    return session.execute(SimpleStatement.newInstance(cql).setNode(node));
  }

  /** A node opens its CQL port before it has heard of all the others. */
  void awaitNodes(List<Datacenter> datacenters) {
    for (Datacenter wanted : datacenters) {
      if (!await(GOSSIP_WAIT, () -> ring().getOrDefault(wanted.name(), 0) >= wanted.replicas())) {
        throw new SchemaMismatch(
            ("Datacenter %s needs %d nodes for its replicas, but the cluster's nodes are %s."
                    + " Start them, or correct cassandra.datacenters.")
                .formatted(wanted.name(), wanted.replicas(), ring()));
      }
    }
  }

  public void awaitAgreement() {
    if (!await(
        AGREEMENT_WAIT,
        () -> nodes().stream().map(row -> row.getUuid("schema_version")).distinct().count() == 1)) {
      throw new SchemaMismatch(
          "Not every node has taken the new schema. Start the nodes that `nodetool"
              + " describecluster` shows as unreachable, and run `cardtrail migrate` again.");
    }
  }

  private Map<String, Integer> ring() {
    Map<String, Integer> counts = new TreeMap<>();
    for (Row row : nodes()) {
      if (!row.isNull("tokens") && !row.isNull("data_center")) {
        counts.merge(String.valueOf(row.getString("data_center")), 1, Integer::sum);
      }
    }
    return counts;
  }

  private List<Row> nodes() {
    List<Row> rows = new ArrayList<>();
    for (String table : List.of("local", "peers_v2")) {
      execute("SELECT data_center, tokens, schema_version FROM system." + table).forEach(rows::add);
    }
    return rows;
  }

  private static boolean await(Duration limit, BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start > limit.toNanos() || Thread.currentThread().isInterrupted()) {
        return false;
      }
      LockSupport.parkNanos(POLL.toNanos());
    }
    return true;
  }
}
