package io.cardtrail.ops.repair;

import static java.util.Comparator.comparing;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.cql.ResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.Node;
import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.audit.Audit;
import io.cardtrail.ops.cluster.LocalCluster;
import io.cardtrail.ops.cluster.Role;
import io.cardtrail.schema.CassandraSettings;
import io.cardtrail.schema.DriverErrors;
import io.cardtrail.schema.Markers;
import io.cardtrail.schema.Schema;
import io.cardtrail.schema.Sessions;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * Cassandra's full repair, and then the evidence of it that the services wait for. Nothing is
 * vouched for unless every node took part from start to end, so a failed run is simply run again.
 */
public final class Repair {

  /** Runs {@code nodetool} to its end, and throws {@link CommandFailure} unless it succeeds. */
  @FunctionalInterface
  public interface Nodetool {
    /** Runs it against the node that advertises this CQL address. */
    void run(InetSocketAddress node, List<String> arguments);
  }

  private final CqlSession session;
  private final CassandraSettings settings;
  private final Nodetool nodetool;
  private final Consumer<String> progress;

  private Repair(
      CqlSession session,
      CassandraSettings settings,
      Nodetool nodetool,
      Consumer<String> progress) {
    this.session = session;
    this.settings = settings;
    this.nodetool = nodetool;
    this.progress = progress;
  }

  /** Repairs the local cluster's keyspace. */
  public static void run(LocalCluster cluster, Consumer<String> progress) {
    run(cluster.cassandra(Role.ADMIN), on(cluster), progress);
  }

  /** The nodetool of a local cluster, whose nodes differ only in their ports. */
  public static Nodetool on(LocalCluster cluster) {
    return (address, arguments) -> {
      String name =
          cluster.shape().allNodes().stream()
              .filter(node -> node.cqlPort() == address.getPort())
              .findFirst()
              .orElseThrow(() -> new CommandFailure(address + " is no node of the local cluster."))
              .name();
      cluster.nodetool(name, arguments.toArray(String[]::new));
    };
  }

  /** Repairs the keyspace of these settings, whose role must be able to write to it. */
  public static void run(CassandraSettings settings, Nodetool nodetool, Consumer<String> progress) {
    try (CqlSession session = Sessions.openAny(settings)) {
      Schema.check(session, settings);
      new Repair(session, settings, nodetool, progress).run();
    } catch (DriverException e) {
      throw new CommandFailure("a repair needs every node up. " + DriverErrors.explain(e), e);
    }
  }

  private void run() {
    // A row like the marker: it vanishes if its datacenter is wiped while the repair runs.
    String witness = "repair-" + UUID.randomUUID();
    for (String datacenter : settings.datacenterNames()) {
      atAll("INSERT INTO " + markers(datacenter) + " (name) VALUES (?) USING TTL 2592000", witness);
    }
    // Before the repair: it covers only what was written by the time it began.
    List<Row> beats = atAll("SELECT instance, beat FROM " + instances() + " WHERE shard = 0").all();

    repairRing();

    for (String datacenter : settings.datacenterNames()) {
      String where = markers(datacenter) + " WHERE name = ?";
      if (atAll("SELECT name FROM " + where, witness).one() == null) {
        throw new CommandFailure(datacenter + " lost its data during the repair. Repair again.");
      }
      atAll("DELETE FROM " + where, witness);
    }

    for (String datacenter : settings.datacenterNames()) {
      if (Markers.restore(session, settings, datacenter)) {
        progress.accept(datacenter + " had lost its data, and may now answer alone again.");
      }
    }
    // Until the vouching, the services go on asking for a repair. So a run cut short is not missed.
    long faults = Audit.settleConflicts(settings, progress);
    beats.stream().filter(row -> !row.isNull("beat")).forEach(this::vouchFor);
    if (faults > 0) {
      throw new CommandFailure(
          "the repair is done, but could not mend the faults marked NOT FIXED.");
    }
    progress.accept("Repaired " + settings.keyspace() + ".");
  }

  private void repairRing() {
    List<InetSocketAddress> nodes =
        session.getMetadata().getNodes().values().stream()
            .map(Repair::advertised)
            .sorted(comparing(InetSocketAddress::toString))
            .toList();
    int replicas = settings.datacenters().stream().mapToInt(each -> each.replicas()).sum();
    if (nodes.size() == replicas) {
      // Every node holds every range, so one node's repair covers the ring.
      repair(nodes.get(0), List.of("repair", "--full", settings.keyspace()));
    } else {
      for (InetSocketAddress node : nodes) {
        repair(node, List.of("repair", "--full", "--partitioner-range", settings.keyspace()));
      }
    }
  }

  private void repair(InetSocketAddress node, List<String> arguments) {
    progress.accept(
        "nodetool %s, on %s:%d"
            .formatted(String.join(" ", arguments), node.getHostString(), node.getPort()));
    nodetool.run(node, arguments);
  }

  /** The beat is its own timestamp, so of two repairs that overlap the later start stands. */
  private void vouchFor(Row instance) {
    long beat = instance.getLong("beat");
    atAll(
        "UPDATE %s USING TIMESTAMP ? SET repaired_through = ? WHERE shard = 0 AND instance = ?"
            .formatted(instances()),
        beat,
        beat,
        String.valueOf(instance.getString("instance")));
  }

  private static InetSocketAddress advertised(Node node) {
    return node.getBroadcastRpcAddress()
        .orElseThrow(() -> new CommandFailure(node.getEndPoint() + " advertises no CQL address."));
  }

  private String markers(String datacenter) {
    return Markers.table(settings, datacenter);
  }

  private String instances() {
    return settings.keyspace() + ".instances";
  }

  private ResultSet atAll(String cql, Object... values) {
    return session.execute(
        SimpleStatement.newInstance(cql, values).setConsistencyLevel(ConsistencyLevel.ALL));
  }
}
