package io.cardtrail.ops.drill;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Stopwatch;
import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.cluster.LocalCluster;
import io.cardtrail.ops.cluster.Shape;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code cardtrail drill}. */
@Command(
    name = "drill",
    sortOptions = false,
    description = {
      "Injects a fault under load, heals it, and checks every acknowledged write.",
      "It starts a cluster of its own, and never touches the one that `up` started."
    })
public final class DrillCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "NAME",
      description =
          "node-loss, quorum-loss, dc-loss, dc-freeze, dc-destroyed, partition, blackout, chaos,"
              + " or all that fit --nodes.")
  private List<String> names;

  @Option(
      names = "--nodes",
      paramLabel = "N",
      description = "Nodes in each datacenter. Default: 3.")
  private int nodes = 3;

  @Option(
      names = "--rate",
      paramLabel = "N",
      description = "Requests a second, over both regions. Default: 8.")
  private int rate = 8;

  @Option(names = "--runs", paramLabel = "N", description = "Times to run them all. Default: 1.")
  private int runs = 1;

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description = "How long to stay before, in and after the fault. Default: 5.")
  private int seconds = 5;

  @Option(
      names = "--warm-up",
      paramLabel = "S",
      description = "Seconds of untimed load before the first drill. Default: 20.")
  private int warmUpSeconds = 20;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Chooses the requests, the nodes and the faults of chaos. Default: random.")
  private long seed = new Random().nextInt(1_000_000);

  @Option(names = "--json", paramLabel = "FILE", description = "Also writes the results as JSON.")
  private @Nullable Path json;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "The report with the timelines. Default: drill-report.html.")
  private Path html = Path.of("drill-report.html");

  @Option(
      names = "--dir",
      paramLabel = "DIR",
      description = "Where to make the cluster's new folder. Default: the temporary folder.")
  private Path parent = Path.of(System.getProperty("java.io.tmpdir"));

  @Option(
      names = "--base-port",
      paramLabel = "P",
      description = "All ports lie in P to P+99. Default: 18100.")
  private int basePort = 18100;

  private final List<Result> results = new ArrayList<>();

  /** A failed drill leaves its cluster's folder, because the logs in it say why. */
  private volatile boolean keepFolder;

  @Override
  public Integer call() throws IOException {
    requireWithin("--rate", rate, 2000);
    requireWithin("--runs", runs, 100);
    requireWithin("--seconds", seconds, 600);
    requireWithin("--warm-up", warmUpSeconds, 600);
    Shape shape = new Shape(nodes, basePort);
    List<Drill> drills = names.stream().flatMap(name -> Drill.named(name, nodes).stream()).toList();
    writeReports(); // A path that cannot be written should fail now, not after the drills.

    Path folder = Files.createTempDirectory(Files.createDirectories(parent), "cardtrail-drill-");
    LocalCluster cluster = LocalCluster.create(folder, shape);
    if (shape.members().size() > Runtime.getRuntime().availableProcessors()) {
      // A restarted node's optimising compiler would take the cores from those that serve.
      cluster.setJvmOptions("-XX:TieredStopAtLevel=1");
    }
    Runtime.getRuntime().addShutdownHook(new Thread(() -> end(cluster)));
    try {
      run(cluster, drills);
    } catch (RuntimeException e) {
      keepFolder = true;
      throw e;
    } finally {
      end(cluster);
    }
    if (keepFolder) {
      throw new CommandFailure("a drill failed. See " + html + " and the logs under " + folder);
    }
    spec.commandLine().getOut().println("Every drill passed. The report is " + html);
    return 0;
  }

  private void run(LocalCluster cluster, List<Drill> drills) throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    Stopwatch clock = Stopwatch.createStarted();
    Consumer<String> progress =
        step -> out.printf("%4d s  %s%n", clock.elapsed().toSeconds(), step);
    cluster.up(progress);
    Runner runner =
        new Runner(
            cluster,
            rate,
            Duration.ofSeconds(warmUpSeconds),
            Duration.ofSeconds(seconds),
            progress);
    for (int run = 0; run < runs; run++) {
      for (Drill drill : drills) {
        progress.accept(drill.text() + ", seed " + (seed + run));
        Result result = runner.run(drill, seed + run);
        out.println(Report.text(result));
        results.add(result);
        keepFolder |= !result.passed();
        writeReports();
        if (!result.finished()) {
          return; // The fault may still be in place, and would be blamed on the next drill.
        }
      }
    }
  }

  private void writeReports() throws IOException {
    String setting =
        "%s+%s nodes on %s cores, at %s requests a second. Latency counts from the scheduled send."
            .formatted(nodes, nodes, Runtime.getRuntime().availableProcessors(), rate);
    Report.page(setting, results).write(html);
    if (json != null) {
      new ObjectMapper().writerWithDefaultPrettyPrinter().writeValue(json.toFile(), results);
    }
  }

  private synchronized void end(LocalCluster cluster) {
    if (keepFolder) {
      cluster.close();
    } else if (Files.exists(cluster.dir())) {
      cluster.destroy();
    }
  }

  private static void requireWithin(String option, int value, int most) {
    if (value < 1 || value > most) {
      throw new CommandFailure(option + " must be from 1 to " + most + ".");
    }
  }
}
