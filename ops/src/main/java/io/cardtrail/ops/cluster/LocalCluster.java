package io.cardtrail.ops.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cardtrail.ops.ApiClient;
import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.Trust;
import io.cardtrail.ops.cluster.Member.Node;
import io.cardtrail.ops.cluster.Member.Service;
import io.cardtrail.schema.CassandraSettings;
import io.cardtrail.schema.CassandraSettings.Datacenter;
import io.cardtrail.schema.Schema;
import io.cardtrail.schema.Secret;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Two datacenters of real Cassandra nodes with a service each, as JVMs on this machine. The state
 * lies in a folder, so any process may {@link #open} it and cause faults. The one that calls {@link
 * #up} supervises it. A target is a datacenter's nodes, a node or a service: see {@link
 * Shape#resolve}.
 */
public final class LocalCluster implements AutoCloseable {
  static final String KEYSPACE = "cardtrail";
  private static final String SHAPE_FILE = "cluster.yaml";

  private final Path dir;
  private final Shape shape;
  private final Link link;
  private @Nullable Supervisor supervisor;
  private boolean closed;
  private List<String> jvmOptions = List.of();

  private LocalCluster(Path dir, Shape shape) {
    try {
      this.dir = dir.toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    this.shape = shape;
    this.link = new Link(this.dir.resolve("link"));
  }

  /** Sets a cluster up in a new or empty folder, or opens the one of this shape that it holds. */
  public static LocalCluster create(Path dir, Shape shape) {
    Optional<Shape> existing = shapeIn(dir);
    if (existing.isEmpty()) {
      claim(dir);
      Yaml.write(dir.toAbsolutePath().resolve(SHAPE_FILE), shape);
    } else if (!existing.get().equals(shape)) {
      reshape(dir, existing.get(), shape);
    }
    LocalCluster cluster = new LocalCluster(dir, shape);
    cluster.secrets().generate();
    if (shape.tls()) {
      cluster.certificates().generate();
    }
    return cluster;
  }

  public static LocalCluster open(Path dir) {
    return new LocalCluster(
        dir,
        shapeIn(dir)
            .orElseThrow(
                () ->
                    new CommandFailure(
                        "there is no cluster in " + dir + ". `cardtrail up` starts one.")));
  }

  static Optional<Shape> shapeIn(Path dir) {
    Path file = dir.resolve(SHAPE_FILE);
    return Files.exists(file) ? Optional.of(Yaml.read(file, Shape.class)) : Optional.empty();
  }

  private static void claim(Path dir) {
    try (Stream<Path> entries = Files.list(Files.createDirectories(dir))) {
      if (entries.findAny().isPresent()) {
        throw new CommandFailure(dir + " holds other files. Give --dir a new or empty folder.");
      }
      Files.setPosixFilePermissions(dir, PosixFilePermissions.fromString("rwx------"));
    } catch (IOException e) {
      throw new CommandFailure("cannot use " + dir + " as a folder: " + e, e);
    }
  }

  /** Nodes remember their peers' ports and tokens, so only a cluster that never ran can change. */
  private static void reshape(Path dir, Shape old, Shape wanted) {
    if (old.allNodes().stream().anyMatch(node -> Files.exists(dir.resolve(node.name())))) {
      throw new CommandFailure(
          "the cluster in %s was made with --nodes %d --base-port %d --datacenters %s%s."
                  .formatted(
                      dir,
                      old.nodes(),
                      old.basePort(),
                      String.join(",", old.datacenters()),
                      old.tls() ? " --tls" : "")
              + " For another shape, use another --dir or delete that folder.");
    }
    Yaml.write(dir.toAbsolutePath().resolve(SHAPE_FILE), wanted);
  }

  /** For the members that this object starts. Their own options and the environment's prevail. */
  public synchronized void setJvmOptions(String... options) {
    jvmOptions = List.of(options);
  }

  /** Starts the nodes, applies the schema and starts the services. Returns when all is ready. */
  public void up(Consumer<String> progress) {
    up(shape.services(), progress);
  }

  void up(List<Service> services, Consumer<String> progress) {
    synchronized (this) {
      supervisor = new Supervisor(this);
    }
    try {
      stopMembers();
      supervisor.listen();
      progress.accept("Starting %d+%d Cassandra nodes".formatted(shape.nodes(), shape.nodes()));
      startMembers(shape.allNodes());
      progress.accept("Applying the schema");
      Schema.migrate(cassandra(Role.ADMIN), step -> {});
      if (!services.isEmpty()) {
        progress.accept("Starting the services");
        startMembers(services);
        if (!new Readiness(this).awaitBothDatacenters(services)) {
          progress.accept(
              "A datacenter is not up yet. If /v1/status keeps saying catching-up, run"
                  + " `cardtrail repair`");
        }
      }
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Stops the cluster for good if this object started it. The data stays. */
  @Override
  public synchronized void close() {
    if (supervisor != null && !closed) {
      closed = true;
      supervisor.close();
    }
  }

  /** Kills every member and deletes the folder, for a cluster that was made to be thrown away. */
  public void destroy() {
    end(shape.members(), Child::kill);
    close();
    Disk.delete(dir);
  }

  /** Sends SIGKILL to all the targets at once, and waits for their end. */
  public void kill(String... targets) {
    end(resolve(targets), Child::kill);
  }

  /** Shuts the targets down in good order, with SIGTERM. */
  public void stop(String... targets) {
    end(resolve(targets), Child::terminate);
  }

  /** Sends SIGSTOP. */
  public void freeze(String... targets) {
    running(targets).forEach(Child::freeze);
  }

  public void thaw(String... targets) {
    running(targets).forEach(Child::thaw);
  }

  /** Starts those of the targets that do not run, nodes first, and waits until they are ready. */
  public void start(String... targets) {
    List<Member> members = resolve(targets);
    startMembers(members.stream().filter(Node.class::isInstance).toList());
    startMembers(members.stream().filter(Service.class::isInstance).toList());
  }

  /**
   * Kills a datacenter's nodes and deletes all they stored. {@link #start} brings them up empty.
   */
  public void wipe(String datacenter) {
    List<Node> nodes = shape.nodesOf(datacenter);
    end(nodes, Child::kill);
    nodes.forEach(node -> Disk.delete(storageOf(node)));
  }

  /** Cuts the nodes' messages and the services' CQL between the datacenters. */
  public void partition() {
    link.cut();
  }

  /** Ends a partition or a delay. */
  public void heal() {
    link.connect(Duration.ZERO);
  }

  /** Delays what crosses between the datacenters, by this much in each direction. */
  public void delay(Duration delay) {
    link.connect(delay);
  }

  /** Runs Cassandra's nodetool and returns its output, or fails with it. */
  public String nodetool(String node, String... arguments) {
    return Tool.output("nodetool", nodetoolCommand(node, List.of(arguments)));
  }

  List<String> nodetoolCommand(String name, List<String> arguments) {
    Node node = shape.node(name);
    if (!child(node).isRunning() || child(node).isFrozen()) {
      throw new CommandFailure(name + " is not running.");
    }
    return new NodeSetup(this, node).nodetoolCommand(arguments);
  }

  public Path dir() {
    return dir;
  }

  public Shape shape() {
    return shape;
  }

  public boolean isRunning() {
    return Supervisor.of(dir).isPresent();
  }

  public Optional<Long> pid(Member member) {
    return child(member).process().map(ProcessHandle::pid);
  }

  /** Holds the member's configuration, its {@code output.log} and its data. */
  public Path dirOf(Member member) {
    return dir.resolve(member.name());
  }

  /** Holds a node's {@code data}, {@code commitlog} and {@code hints} folders. */
  public Path storageOf(Node node) {
    return new NodeSetup(this, node).storage();
  }

  public URI url(String datacenter) {
    String scheme = shape.tls() ? "https://" : "http://";
    return URI.create(scheme + Member.address(shape.serviceOf(datacenter).port()));
  }

  public URI adminUrl(String datacenter) {
    return URI.create("http://" + Member.address(shape.serviceOf(datacenter).adminPort()));
  }

  /** A key with every scope. */
  public Secret apiKey() {
    return secrets().get(Secrets.API_KEY);
  }

  /** A new client of the datacenter's service. */
  public ApiClient api(String datacenter) {
    HttpClient.Builder http =
        shape.tls() ? Trust.only(certificates().pem()) : HttpClient.newBuilder();
    return new ApiClient(url(datacenter), apiKey(), http);
  }

  /** Reaches every node directly, whatever the state of the link. */
  public CassandraSettings cassandra(Role role) {
    return new CassandraSettings(
        KEYSPACE,
        role.username(),
        secrets().get(role.username()),
        shape.tls()
            ? new CassandraSettings.Tls(
                certificates().trustStore().toString(), secrets().get(Secrets.STORE_PASSWORD))
            : null,
        shape.datacenters().stream().map(this::datacenter).toList());
  }

  /**
   * The configuration of one more service instance, to edit, save with {@link Yaml#write} and run
   * with {@link Installation#serviceCommand}. Only {@link Role#ADMIN} reaches other keyspaces.
   */
  public ObjectNode serviceConfig(Service service, Path instanceDir, Role role) {
    return new ServiceSetup(this, service, instanceDir.toAbsolutePath(), role).configuration();
  }

  /** Services go first, so that they can finish their writes. */
  void stopMembers() {
    end(shape.services(), Child::terminate);
    end(shape.allNodes(), Child::terminate);
  }

  Child child(Member member) {
    return new Child(member.name(), dirOf(member));
  }

  Link link() {
    return link;
  }

  Secrets secrets() {
    return new Secrets(dir.resolve("secrets"));
  }

  Certificates certificates() {
    return new Certificates(secrets());
  }

  /** A file of {@code datacenters/dc1} or {@code dc2}, whatever the datacenter is called here. */
  Path shipped(String datacenter, String file) {
    return Installation.configuration(
        "dc" + (shape.datacenters().indexOf(datacenter) + 1) + "/" + file);
  }

  private Datacenter datacenter(String name) {
    List<String> contactPoints =
        shape.nodesOf(name).stream().map(node -> Member.address(node.cqlPort())).toList();
    return new Datacenter(name, shape.nodes(), contactPoints, Map.of());
  }

  private List<Member> resolve(String... targets) {
    return Stream.of(targets).flatMap(target -> shape.resolve(target).stream()).toList();
  }

  private List<Child> running(String... targets) {
    List<Child> running =
        resolve(targets).stream().map(this::child).filter(Child::isRunning).toList();
    if (running.isEmpty()) {
      throw new CommandFailure(String.join(", ", targets) + " is not running.");
    }
    return running;
  }

  private void startMembers(List<? extends Member> members) {
    members.forEach(this::launch);
    new Readiness(this).await(members);
  }

  private synchronized void launch(Member member) {
    if (closed) {
      throw new CommandFailure("the cluster was stopped.");
    }
    Child child = child(member);
    if (!child.isRunning()) {
      List<String> command =
          new ArrayList<>(
              member instanceof Node node
                  ? new NodeSetup(this, node).prepare()
                  : new ServiceSetup(this, (Service) member, dirOf(member), Role.SERVICE)
                      .prepare());
      command.addAll(1, jvmOptions);
      child.start(command);
    } else if (child.isFrozen()) {
      child.thaw();
    }
  }

  private void end(List<? extends Member> members, Consumer<Child> signal) {
    List<Child> children = members.stream().map(this::child).toList();
    children.forEach(signal);
    children.forEach(Child::awaitEnd);
  }
}
