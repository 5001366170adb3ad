package io.cardtrail.ops.drill;

import static java.util.stream.Collectors.groupingBy;

import io.cardtrail.ops.report.Axis;
import io.cardtrail.ops.report.HtmlPage;
import io.cardtrail.ops.report.LineChart;
import io.cardtrail.ops.report.LineChart.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Results for people: as text for the terminal, and as a page with each drill's timeline. */
final class Report {
  private static final List<String> LATENCY_HEADER =
      List.of("phase", "requests", "p50 ms", "p99 ms", "p99.9 ms", "max ms");
  private static final int BUDGET_MS = 120;

  private Report() {}

  static String text(Result result) {
    StringBuilder text = new StringBuilder(verdict(result)).append('\n');
    Stream.concat(Stream.of(LATENCY_HEADER), latencyRows(result).stream())
        .forEach(cells -> text.append("  %-12s%9s%9s%9s%10s%9s\n".formatted(cells.toArray())));
    result.problems().forEach(problem -> text.append("  ").append(problem).append('\n'));
    return text.toString();
  }

  static HtmlPage page(String setting, List<Result> results) {
    HtmlPage page = new HtmlPage("Cardtrail drills").paragraph(setting);
    results.forEach(result -> page.verdict(result.passed(), verdict(result)));
    for (Result result : results) {
      page.heading(result.drill() + ", seed " + result.seed());
      result.problems().forEach(problem -> page.verdict(false, problem));
      page.table(LATENCY_HEADER, latencyRows(result));
      page.chart(latencyChart(result)).chart(answersChart(result.history()));
    }
    return page;
  }

  private static String verdict(Result result) {
    return "%s %s: %s acknowledged, %s lost, %s duplicated, %s altered, %s stale reads, %s failed"
            .formatted(
                result.drill(),
                result.passed() ? "passed" : "FAILED",
                result.acknowledged(),
                result.lost(),
                result.duplicated(),
                result.altered(),
                result.staleReads(),
                result.failedRequests())
        + " requests"
        + (result.conflicts() > 0 ? ", " + result.conflicts() + " conflicts" : "")
        + (result.excusedRequests() > 0
            ? " (" + result.excusedRequests() + " more with no datacenter or no service)"
            : "");
  }

  private static List<List<String>> latencyRows(Result result) {
    return Stream.concat(result.phases().stream(), Stream.of(result.failedOver()))
        .filter(latency -> latency.requests() > 0)
        .map(
            it ->
                List.of(
                    it.name(),
                    Long.toString(it.requests()),
                    millis(it.p50Ms()),
                    millis(it.p99Ms()),
                    millis(it.p999Ms()),
                    millis(it.maxMs())))
        .toList();
  }

  private static LineChart latencyChart(Result result) {
    History history = result.history();
    Axis millis =
        Axis.logarithmic("latency, ms", 1, Math.max(BUDGET_MS, result.longestRequestMs()));
    LineChart chart = timeline(history, millis).level(BUDGET_MS, BUDGET_MS + " ms");
    group(Result.timed(history), Exchange::region)
        .forEach(
            (region, exchanges) -> {
              chart.line(region + " slowest", eachSecond(exchanges, it -> latency(it).maxMs()));
              chart.line(region + " median", eachSecond(exchanges, it -> latency(it).p50Ms()));
            });
    history.steps.forEach(step -> chart.marker(step.atNanos() / 1e9, step.text()));
    return chart;
  }

  private static LineChart answersChart(History history) {
    int most =
        group(history.exchanges.stream(), Report::second).values().stream()
            .mapToInt(List::size)
            .max()
            .orElse(0);
    LineChart chart = timeline(history, Axis.linear("requests a second", most));
    group(history.exchanges.stream(), Report::outcome)
        .forEach((outcome, exchanges) -> chart.line(outcome, countEachSecond(exchanges, history)));
    return chart;
  }

  /** Leaves out the last second, which is cut short and would look like a drop. */
  private static List<Point> countEachSecond(List<Exchange> exchanges, History history) {
    Map<Long, List<Exchange>> bySecond = group(exchanges.stream(), Report::second);
    return LongStream.range(0, (long) lengthInSeconds(history))
        .mapToObj(
            second -> new Point(second + 0.5, bySecond.getOrDefault(second, List.of()).size()))
        .toList();
  }

  private static double lengthInSeconds(History history) {
    return history.exchanges.stream().mapToLong(Exchange::dueNanos).max().orElse(0) / 1e9;
  }

  private static String outcome(Exchange exchange) {
    if (exchange.failed()) {
      return "failed";
    }
    return exchange.mode().isEmpty() ? "answered" : exchange.mode();
  }

  /** An empty chart over the drill's length, with the faults shaded. */
  private static LineChart timeline(History history, Axis vertical) {
    double end = lengthInSeconds(history);
    LineChart chart = new LineChart(Axis.linear("seconds", end), vertical);
    List<History.PhaseStart> starts = new ArrayList<>(history.phases);
    for (int i = 0; i < starts.size(); i++) {
      if (starts.get(i).phase() == Phase.DURING) {
        double until = i + 1 < starts.size() ? starts.get(i + 1).atNanos() / 1e9 : end;
        chart.band(starts.get(i).atNanos() / 1e9, until, "fault");
      }
    }
    return chart;
  }

  private static List<Point> eachSecond(
      List<Exchange> exchanges, ToDoubleFunction<List<Exchange>> figure) {
    Map<Long, List<Exchange>> bySecond = group(exchanges.stream(), Report::second);
    long last = bySecond.keySet().stream().max(Long::compare).orElse(0L);
    return LongStream.rangeClosed(0, last)
        .mapToObj(
            second -> {
              List<Exchange> due = bySecond.get(second);
              return new Point(second + 0.5, due == null ? Double.NaN : figure.applyAsDouble(due));
            })
        .toList();
  }

  private static <K extends Comparable<K>> Map<K, List<Exchange>> group(
      Stream<Exchange> exchanges, Function<Exchange, K> key) {
    return new TreeMap<>(exchanges.collect(groupingBy(key)));
  }

  private static Latency latency(List<Exchange> exchanges) {
    return Latency.of("", exchanges);
  }

  private static long second(Exchange exchange) {
    return exchange.dueNanos() / 1_000_000_000;
  }

  private static String millis(double value) {
    return String.format(Locale.ROOT, "%.1f", value);
  }
}
