package io.cardtrail.ops.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.cardtrail.ops.ApiClient;
import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.cluster.Member.Node;
import io.cardtrail.ops.cluster.Member.Service;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import javax.management.JMException;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** Waits until members can be used, and fails as soon as one of them dies. */
record Readiness(LocalCluster cluster) {
  private static final Duration LIMIT = Duration.ofMinutes(5);
  private static final Duration CATCH_UP_LIMIT = Duration.ofSeconds(30);

  void await(List<? extends Member> members) {
    for (Member member : members) {
      int port = member instanceof Node node ? node.cqlPort() : ((Service) member).adminPort();
      await(members, member.name() + " to open its port", () -> accepts(port));
      if (member instanceof Service service) {
        await(members, member.name() + " to open its port", () -> accepts(service.port()));
      }
    }
    // An open port is not enough: a node that has not met its peers refuses writes and keyspaces.
    for (String datacenter : cluster.shape().datacenters()) {
      if (members.stream()
          .anyMatch(it -> it instanceof Node && it.datacenter().equals(datacenter))) {
        await(members, "the nodes to meet", () -> agree(reachableFrom(datacenter)));
      }
    }
  }

  /** Returns whether each service soon finds both datacenters up. After a wipe none will. */
  boolean awaitBothDatacenters(List<Service> services) {
    List<ApiClient> clients = services.stream().map(it -> cluster.api(it.datacenter())).toList();
    return Await.until(CATCH_UP_LIMIT, () -> clients.stream().allMatch(Readiness::seesBothUp));
  }

  private static boolean seesBothUp(ApiClient api) {
    JsonNode status = api.getJson("/v1/status");
    return status.path("mode").asText().equals("local")
        && status.path("datacenters").findValuesAsText("state").equals(List.of("up", "up"));
  }

  private void await(List<? extends Member> members, String what, BooleanSupplier condition) {
    boolean ready =
        Await.until(
            LIMIT,
            () -> {
              members.forEach(this::requireRunning);
              return condition.getAsBoolean();
            });
    if (!ready) {
      throw new CommandFailure(
          "waited %d minutes for %s. The logs are under %s."
              .formatted(LIMIT.toMinutes(), what, cluster.dir()));
    }
  }

  private void requireRunning(Member member) {
    Child child = cluster.child(member);
    if (!child.isRunning()) {
      throw new CommandFailure(
          child.hasDied() ? child.obituary() : member.name() + " was stopped.");
    }
  }

  private List<Node> reachableFrom(String datacenter) {
    Shape shape = cluster.shape();
    List<Node> nodes = cluster.link().isCut() ? shape.nodesOf(datacenter) : shape.allNodes();
    return nodes.stream()
        .filter(node -> cluster.child(node).isRunning() && !cluster.child(node).isFrozen())
        .toList();
  }

  /** Whether each of the nodes has the others alive and in its ring, and all share one schema. */
  @SuppressWarnings("BanJNDI") // The address is that of our own node, on loopback.
  private static boolean agree(List<Node> nodes) {
    List<String> addresses = nodes.stream().map(it -> Member.address(it.storagePort())).toList();
    Set<Object> schemas = new HashSet<>();
    for (Node node : nodes) {
      try (JMXConnector jmx = JMXConnectorFactory.connect(jmxUrl(node))) {
        MBeanServerConnection server = jmx.getMBeanServerConnection();
        ObjectName storage = new ObjectName("org.apache.cassandra.db:type=StorageService");
        Collection<?> live = (Collection<?>) server.getAttribute(storage, "LiveNodesWithPort");
        Map<?, ?> ring = (Map<?, ?>) server.getAttribute(storage, "TokenToEndpointWithPortMap");
        if (!live.containsAll(addresses) || !ring.values().containsAll(addresses)) {
          return false;
        }
        schemas.add(server.getAttribute(storage, "SchemaVersion"));
      } catch (IOException | JMException stillStarting) {
        return false;
      }
    }
    return schemas.size() <= 1;
  }

  private static JMXServiceURL jmxUrl(Node node) throws IOException {
    return new JMXServiceURL(
        "service:jmx:rmi:///jndi/rmi://" + Member.address(node.jmxPort()) + "/jmxrmi");
  }

  static boolean accepts(int port) {
    try (Socket socket = new Socket()) {
      socket.connect(Member.socketAddress(port), 1000);
      return true;
    } catch (IOException closed) {
      return false;
    }
  }
}
