package io.cardtrail.ops.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cardtrail.ops.bench.load.Tally;
import io.cardtrail.ops.bench.stores.CardtrailStore;
import io.cardtrail.ops.report.Axis;
import io.cardtrail.ops.report.HtmlPage;
import io.cardtrail.ops.report.LineChart;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The results of a run as a table, as JSON and as a page. */
final class Report {
  private static final List<String> HEADER =
      List.of(
          "store",
          "per second",
          "p50 ms",
          "p99 ms",
          "p99.9 ms",
          "samples",
          "errors",
          "rate ratio",
          "p99 ratio");
  private static final String RATIOS =
      "Ratios above 1 favour Cardtrail: its rate over the peer's, and the peer's p99 over its own.";
  private static final List<Axis.Tick> PERCENTILES =
      List.of(
          new Axis.Tick(1, "0"),
          new Axis.Tick(2, "50"),
          new Axis.Tick(10, "90"),
          new Axis.Tick(100, "99"),
          new Axis.Tick(1000, "99.9"),
          new Axis.Tick(10_000, "99.99"));

  private final String conditions;
  private final List<List<Result>> workloads = new ArrayList<>();

  Report(String conditions) {
    this.conditions = conditions;
  }

  void add(List<Result> ofOneWorkload) {
    workloads.add(ofOneWorkload);
  }

  long errors() {
    return workloads.stream().flatMap(List::stream).mapToLong(Result::errors).sum();
  }

  static String summary(Tally tally) {
    String figures =
        "%s a second, p50 %s ms, p99 %s ms"
            .formatted(
                number(tally.perSecond()), number(tally.millisAt(50)), number(tally.millisAt(99)));
    return tally.errors() == 0
        ? figures
        : figures + ", " + tally.errors() + " errors, such as: " + tally.firstError();
  }

  void print(PrintWriter out) {
    out.println(conditions);
    print(out, "workload", HEADER);
    for (List<Result> results : workloads) {
      results.forEach(result -> print(out, result.workload().name(), cells(result, results)));
    }
    out.println(RATIOS);
  }

  private static void print(PrintWriter out, String first, List<String> cells) {
    List<String> line = new ArrayList<>(List.of(first));
    line.addAll(cells);
    out.printf(Locale.ROOT, "%-16s %-10s %10s %9s %9s %9s %8s %7s %11s %10s%n", line.toArray());
  }

  void writeJson(Path file) throws IOException {
    ObjectMapper json = new ObjectMapper();
    ArrayNode rows = json.createArrayNode();
    for (Result result : workloads.stream().flatMap(List::stream).toList()) {
      ObjectNode row =
          rows.addObject()
              .put("workload", result.workload().name())
              .put("store", result.store())
              .put("perSecond", result.perSecond());
      percentiles(row, result.latency()).put("errors", result.errors());
      if (result.offeredPerSecond() > 0) {
        row.put("offeredPerSecond", result.offeredPerSecond());
        percentiles(row.putObject("closedLoop"), result.closedLoop());
      }
    }
    json.writerWithDefaultPrettyPrinter().writeValue(file.toFile(), rows);
  }

  private static ObjectNode percentiles(ObjectNode row, Tally tally) {
    return row.put("p50Ms", tally.millisAt(50))
        .put("p99Ms", tally.millisAt(99))
        .put("p999Ms", tally.millisAt(99.9))
        .put("samples", tally.operations());
  }

  void writeHtml(Path file) throws IOException {
    HtmlPage page = new HtmlPage("Cardtrail benchmark").paragraph(conditions).paragraph(RATIOS);
    for (List<Result> results : workloads) {
      Result first = results.get(0);
      page.heading(first.workload().name()).paragraph(first.workload().summary() + ".");
      if (first.offeredPerSecond() > 0) {
        page.paragraph(
            "Throughput with %s connections. Latency from the scheduled send, at %s operations a second."
                .formatted(
                    first.workload().traffic().connections(), number(first.offeredPerSecond())));
      }
      page.table(HEADER, results.stream().map(result -> cells(result, results)).toList());
      page.chart(curves(results));
    }
    page.write(file);
  }

  /** Each curve ends at its slowest sample, so that it claims no percentile it did not measure. */
  private static LineChart curves(List<Result> results) {
    double least = results.stream().mapToDouble(r -> r.latency().millisAt(0)).min().orElseThrow();
    double most = results.stream().mapToDouble(r -> r.latency().millisAt(100)).max().orElseThrow();
    LineChart chart =
        new LineChart(
            new Axis("percentile", true, PERCENTILES),
            Axis.logarithmic("latency, ms", least, most));
    for (Result result : results) {
      List<LineChart.Point> points = new ArrayList<>();
      for (double oneIn = 1;
          oneIn <= Math.min(10_000, result.latency().operations());
          oneIn *= 1.1) {
        points.add(new LineChart.Point(oneIn, result.latency().millisAt(100 - 100 / oneIn)));
      }
      chart.line(result.store(), points);
    }
    return chart;
  }

  private static List<String> cells(Result result, List<Result> sameWorkload) {
    Optional<Result> ours =
        sameWorkload.stream()
            .filter(other -> other.store().equals(CardtrailStore.NAME) && !other.equals(result))
            .findFirst();
    Tally latency = result.latency();
    return List.of(
        result.store(),
        number(result.perSecond()),
        number(latency.millisAt(50)),
        number(latency.millisAt(99)),
        number(latency.millisAt(99.9)),
        Long.toString(latency.operations()),
        Long.toString(result.errors()),
        ours.map(our -> number(our.perSecond() / result.perSecond())).orElse(""),
        ours.map(our -> number(latency.millisAt(99) / our.latency().millisAt(99))).orElse(""));
  }

  private static String number(double value) {
    return String.format(
        Locale.ROOT, value >= 100 ? "%,.0f" : value >= 10 ? "%.1f" : "%.2f", value);
  }
}
