package io.cardtrail.ops.cluster;

import com.google.common.base.Stopwatch;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code cardtrail up}. */
@Command(
    name = "up",
    description = {
      "Starts two datacenters on this machine, each with Cassandra nodes and a service.",
      "The data and the cluster's shape are kept between runs."
    })
public final class UpCommand implements Callable<Integer> {
  @Mixin private ClusterDirectory directory;
  @Spec private CommandSpec spec;

  @Option(
      names = "--nodes",
      paramLabel = "N",
      description = "Nodes in each datacenter. Default: 1. Production has 3.")
  private @Nullable Integer nodes;

  @Option(
      names = "--base-port",
      paramLabel = "P",
      description = "All ports lie in P to P+99. Default: 18000.")
  private @Nullable Integer basePort;

  @Option(
      names = "--datacenters",
      paramLabel = "NAME",
      split = ",",
      description = "The two datacenters' names. Default: dc1,dc2.")
  private @Nullable List<String> datacenters;

  @Option(
      names = "--tls",
      description = "Encrypts HTTP, CQL and the nodes' traffic, with a self-signed certificate.")
  private boolean tls;

  @Option(names = "--empty", description = "Loads no sample cards.")
  private boolean empty;

  @Option(
      names = "--no-services",
      description = "Starts only Cassandra, for a service that you run yourself.")
  private boolean noServices;

  @Option(names = "--detach", description = "Returns when all is ready, and leaves it running.")
  private boolean detach;

  @Override
  public Integer call() throws InterruptedException {
    LocalCluster cluster = LocalCluster.create(directory.path(), shape());
    if (cluster.isRunning()) {
      throw Supervisor.alreadyRunning(cluster.dir());
    }
    PrintWriter out = spec.commandLine().getOut();
    if (detach) {
      List<String> arguments = new ArrayList<>(List.of("up", "--dir", cluster.dir().toString()));
      if (empty) {
        arguments.add("--empty");
      }
      if (noServices) {
        arguments.add("--no-services");
      }
      return new Detached(cluster.dir()).start(arguments, out, spec.commandLine().getErr());
    }
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(cluster, out)));
    start(cluster, out);
    watch(cluster);
    return 0;
  }

  private Shape shape() {
    Shape before = LocalCluster.shapeIn(directory.path()).orElse(Shape.DEFAULT);
    return new Shape(
        Objects.requireNonNullElse(nodes, before.nodes()),
        Objects.requireNonNullElse(basePort, before.basePort()),
        Objects.requireNonNullElse(datacenters, before.datacenters()),
        tls || before.tls());
  }

  private void start(LocalCluster cluster, PrintWriter out) {
    Stopwatch clock = Stopwatch.createStarted();
    Consumer<String> progress =
        step -> out.printf("%3d s  %s%n", clock.elapsed().toSeconds(), step);
    cluster.up(noServices ? List.of() : cluster.shape().services(), progress);
    Path loaded = cluster.dir().resolve("samples-loaded");
    if (!empty && !noServices && !Files.exists(loaded)) {
      progress.accept("Loading sample cards");
      SampleCards.load(cluster.api(cluster.shape().datacenters().get(0)), Instant.now());
      Disk.write(loaded, "");
    }
    progress.accept("Ready");
    if (!noServices) {
      out.println(Welcome.text(cluster, Files.exists(loaded), Instant.now()));
    }
    out.println(Detached.READY);
  }

  private static void stop(LocalCluster cluster, PrintWriter out) {
    if (Supervisor.of(cluster.dir()).equals(Optional.of(ProcessHandle.current()))) {
      out.println("Stopping the services, then the nodes. The data stays.");
    }
    cluster.close();
  }

  /** Reports each member that dies. The rest go on: surviving that is what the cluster is for. */
  private void watch(LocalCluster cluster) throws InterruptedException {
    Set<Member> reported = new HashSet<>();
    while (cluster.isRunning()) {
      for (Member member : cluster.shape().members()) {
        Child child = cluster.child(member);
        if (!child.hasDied()) {
          reported.remove(member);
        } else if (reported.add(member)) {
          spec.commandLine()
              .getErr()
              .printf(
                  "%s%n`cardtrail fault start %s` starts it again.%n",
                  child.obituary(), member.name());
        }
      }
      Thread.sleep(1000);
    }
  }
}
