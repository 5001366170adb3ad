package io.cardtrail.ops.cluster;

import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.cluster.Member.Node;
import io.cardtrail.ops.cluster.Member.Service;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a local cluster consists of, and where each part listens. Each datacenter has 50 ports: the
 * service at 0 and 1, and node n at 10+n (CQL), 20+n (storage), 30+n (JMX) and 40+n (link).
 *
 * @param nodes in each datacenter, which is also its number of replicas
 * @param tls whether HTTP, CQL and the nodes' own traffic are encrypted
 */
public record Shape(int nodes, int basePort, List<String> datacenters, boolean tls) {
  private static final int MAX_NODES = 9;
  private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_]{0,29}");
  public static final Shape DEFAULT = new Shape(1, 18000);

  public Shape {
    if (nodes < 1 || nodes > MAX_NODES) {
      throw new CommandFailure("--nodes must be from 1 to " + MAX_NODES + ".");
    }
    if (basePort < 1024 || basePort > 65436) {
      throw new CommandFailure("--base-port must be from 1024 to 65436.");
    }
    if (datacenters.size() != 2
        || datacenters.get(0).equals(datacenters.get(1))
        || !datacenters.stream().allMatch(NAME.asMatchPredicate())) {
      throw new CommandFailure(
          "--datacenters takes two different names of up to 30 lower-case letters, digits and _.");
    }
    datacenters = List.copyOf(datacenters);
  }

  public Shape(int nodes, int basePort) {
    this(nodes, basePort, List.of("dc1", "dc2"), false);
  }

  public List<Node> nodesOf(String datacenter) {
    int first = firstPort(datacenter);
    long step = Long.divideUnsigned(-1L, nodes);
    // No two nodes may share a token, so the second datacenter's ring is turned by one.
    long firstToken = Long.MIN_VALUE + 1 + datacenters.indexOf(datacenter);
    return IntStream.rangeClosed(1, nodes)
        .mapToObj(
            n ->
                new Node(
                    datacenter + "-" + n,
                    datacenter,
                    firstToken + step * (n - 1),
                    first + 10 + n,
                    first + 20 + n,
                    first + 30 + n,
                    first + 40 + n))
        .toList();
  }

  public List<Node> allNodes() {
    return datacenters.stream().flatMap(name -> nodesOf(name).stream()).toList();
  }

  public Service serviceOf(String datacenter) {
    int first = firstPort(datacenter);
    return new Service(datacenter + "-service", datacenter, first, first + 1);
  }

  public List<Service> services() {
    return datacenters.stream().map(this::serviceOf).toList();
  }

  public List<Member> members() {
    return Stream.<Member>concat(allNodes().stream(), services().stream()).toList();
  }

  public String other(String datacenter) {
    return datacenters.get(1 - datacenters.indexOf(datacenter));
  }

  /** A datacenter's nodes ({@code dc1}), one node ({@code dc1-2}) or {@code dc1-service}. */
  public List<Member> resolve(String target) {
    if (datacenters.contains(target)) {
      return List.copyOf(nodesOf(target));
    }
    List<Member> found = members().stream().filter(it -> it.name().equals(target)).toList();
    if (found.isEmpty()) {
      List<String> known =
          Stream.concat(datacenters.stream(), members().stream().map(Member::name)).toList();
      throw new CommandFailure(target + " is not one of " + String.join(", ", known) + ".");
    }
    return found;
  }

  public Node node(String name) {
    List<String> known = allNodes().stream().map(Node::name).toList();
    if (!known.contains(name)) {
      throw new CommandFailure(name + " is not one of the nodes " + String.join(", ", known) + ".");
    }
    return allNodes().get(known.indexOf(name));
  }

  IntStream ports() {
    return IntStream.concat(
        services().stream().flatMapToInt(it -> IntStream.of(it.port(), it.adminPort())),
        allNodes().stream()
            .flatMapToInt(
                it -> IntStream.of(it.cqlPort(), it.storagePort(), it.jmxPort(), it.linkPort())));
  }

  private int firstPort(String datacenter) {
    if (!datacenters.contains(datacenter)) {
      throw new CommandFailure(datacenter + " is not " + String.join(" or ", datacenters) + ".");
    }
    return basePort + 50 * datacenters.indexOf(datacenter);
  }
}
