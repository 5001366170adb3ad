package io.cardtrail.ops.bench;

import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.bench.stores.Store;
import io.cardtrail.ops.bench.workloads.Workload;
import io.cardtrail.ops.bench.workloads.Workloads;
import io.cardtrail.ops.cluster.ClusterDirectory;
import io.cardtrail.ops.cluster.LocalCluster;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code cardtrail bench}. */
@Command(
    name = "bench",
    sortOptions = false,
    description = "Measures Cardtrail against other stores, on the running local cluster.")
public final class BenchCommand implements Callable<Integer> {
  private static final int MOST_CARDS = 4000;
  private static final int MOST_SECONDS = 3600;

  @Spec private CommandSpec spec;
  @Mixin private ClusterDirectory directory;

  @Option(
      names = "--workloads",
      split = ",",
      arity = "1..*",
      paramLabel = "NAME",
      defaultValue = "table",
      description = "Workloads, or the groups table (the default), shapes and all.")
  private List<String> workloads;

  @Option(
      names = "--stores",
      split = ",",
      arity = "1..*",
      paramLabel = "NAME",
      description = "cardtrail, textbook, postgres, redis. Default: each workload's own.")
  private List<String> stores = List.of();

  @Option(names = "--list", description = "Lists the workloads and runs nothing.")
  private boolean list;

  @Option(
      names = "--seconds",
      paramLabel = "S",
      defaultValue = "6",
      description = "Each store's time in each of the two loops. Default: ${DEFAULT-VALUE}.")
  private double seconds;

  @Option(
      names = "--warm-up",
      paramLabel = "S",
      defaultValue = "5",
      description =
          "Each store's untimed load; three times that for a new JVM. Default: ${DEFAULT-VALUE}.")
  private double warmUp;

  @Option(
      names = "--settle",
      paramLabel = "S",
      defaultValue = "120",
      description = "The longest wait for an idle machine after a turn. Default: ${DEFAULT-VALUE}.")
  private double settle;

  @Option(
      names = "--load",
      paramLabel = "SHARE",
      defaultValue = "0.5",
      description = "The open loop's share of the slowest store's rate. Default: ${DEFAULT-VALUE}.")
  private double load;

  @Option(
      names = "--cards",
      paramLabel = "N",
      defaultValue = "400",
      description = "The cards of window. Other data scales with it. Default: ${DEFAULT-VALUE}.")
  private int cards;

  @Option(names = "--fresh", description = "Deletes the data of earlier runs first.")
  private boolean fresh;

  @Option(names = "--json", paramLabel = "FILE", description = "Also writes the results as JSON.")
  private @Nullable Path json;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "The report. Default: bench.html in the cluster's folder.")
  private @Nullable Path html;

  @Override
  public Integer call() throws IOException, InterruptedException {
    PrintWriter out = spec.commandLine().getOut();
    Settings settings = settings();
    Workloads names = new Workloads(cards, 0, 0, "", "");
    if (list) {
      for (Workload workload : names.select(List.of("all"))) {
        out.printf(Locale.ROOT, "%-16s %s%n", workload.name(), workload.summary());
      }
      return 0;
    }
    // Refuses a mistake before anything is started or deleted.
    Plan plan = new Plan(names.select(workloads), stores);
    LocalCluster cluster = directory.running();
    Report report = new Report(conditions(cluster));
    Path page = html != null ? html : cluster.dir().resolve("bench.html");
    save(report, page);
    long start = System.nanoTime();
    try (Workbench bench = new Workbench(cluster, settings, step -> say(start, step))) {
      List<Workload> chosen = bench.open(fresh).select(workloads);
      for (Store store : plan.allStores()) {
        bench.start(store);
      }
      for (Workload workload : chosen) {
        if (plan.storesFor(workload).isEmpty()) {
          say(start, workload.name() + ": skipped, since none of these stores can run it");
        } else {
          report.add(bench.run(workload, plan.storesFor(workload)));
          save(report, page);
        }
      }
    }
    report.print(out);
    out.println("Report: " + page);
    if (report.errors() > 0) {
      throw new CommandFailure(report.errors() + " timed operations failed.");
    }
    return 0;
  }

  /** After each workload, so that an interrupted run keeps what it measured. */
  private void save(Report report, Path page) throws IOException {
    report.writeHtml(page);
    if (json != null) {
      report.writeJson(json);
    }
  }

  private Settings settings() {
    require(seconds > 0, "--seconds must be above 0");
    require(load > 0 && load <= 1, "--load must be above 0 and at most 1");
    require(cards >= 1 && cards <= MOST_CARDS, "--cards must be from 1 to " + MOST_CARDS);
    return new Settings(
        duration("--seconds", seconds),
        duration("--warm-up", warmUp),
        duration("--settle", settle),
        load,
        cards,
        ThreadLocalRandom.current().nextLong());
  }

  private static Duration duration(String option, double value) {
    require(value >= 0 && value <= MOST_SECONDS, option + " must be from 0 to " + MOST_SECONDS);
    return Duration.ofNanos(Math.round(value * 1e9));
  }

  private static void require(boolean holds, String rule) {
    if (!holds) {
      throw new CommandFailure(rule + ".");
    }
  }

  private String conditions(LocalCluster cluster) {
    int nodes = cluster.shape().nodes();
    return "%s+%s Cassandra nodes, the stores and the load on one machine: %s. %s cards, %s s a loop."
        .formatted(nodes, nodes, Machine.describe(), cards, seconds);
  }

  private void say(long startNanos, String step) {
    Duration elapsed = Duration.ofNanos(System.nanoTime() - startNanos);
    spec.commandLine()
        .getErr()
        .printf(Locale.ROOT, "%3d:%02d %s%n", elapsed.toMinutes(), elapsed.toSecondsPart(), step);
  }
}
