package io.cardtrail.service.latency;

import com.codahale.metrics.Counter;
import com.codahale.metrics.MetricRegistry;
import io.cardtrail.service.domain.Mode;
import io.cardtrail.service.latency.LatencyReport.Figures;
import io.cardtrail.service.latency.LatencyTimeline.ModeTimeline;
import io.dropwizard.core.setup.Environment;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/**
 * How long requests took, by operation, answering datacenter and mode. Safe for any number of
 * threads. Recording takes no lock, reading resets nothing, and memory does not grow with traffic.
 */
public final class Latencies {
  private static final String NO_DATACENTER = "none";
  private static final String FAILED = "failed";

  /** A request is filed under a step at most this long before its true end. */
  private static final long ADVANCE_EVERY_MS = 100;

  private final Map<Series.Key, Series> allSeries = new ConcurrentHashMap<>();
  private final MetricRegistry metrics;
  private final InstantSource clock;
  private final long budgetNanos;
  private final Counter reads;
  private final Counter readsOverBudget;

  Latencies(MetricRegistry metrics, Duration readBudget, InstantSource clock) {
    this.metrics = metrics;
    this.clock = clock;
    this.budgetNanos = readBudget.toNanos();
    this.reads = metrics.counter("cardtrail.reads");
    this.readsOverBudget = metrics.counter("cardtrail.reads.over.budget");
    metrics.registerGauge("cardtrail.read.budget.seconds", () -> budgetNanos / 1e9);
    for (Window window : Window.values()) {
      metrics.registerGauge(
          MetricName.of("cardtrail.reads.over.budget.ratio").with("window", window.text()).text(),
          () -> shareOverBudget(window));
    }
  }

  /** Keeps the windows moving while the server runs, and serves the admin port's /prometheus. */
  @SuppressWarnings("FutureReturnValueIgnored") // The task ends with its managed executor.
  public static Latencies install(Environment environment, Duration readBudget) {
    Latencies latencies = new Latencies(environment.metrics(), readBudget, InstantSource.system());
    environment
        .lifecycle()
        .scheduledExecutorService("latency-%d", true)
        .build()
        .scheduleWithFixedDelay(latencies::advance, 0, ADVANCE_EVERY_MS, TimeUnit.MILLISECONDS);
    environment
        .admin()
        .addServlet("prometheus", new PrometheusServlet(environment.metrics()))
        .addMapping("/prometheus");
    return latencies;
  }

  /** Records a request that a datacenter answered, timed from its arrival. */
  public void record(Operation operation, String datacenter, Mode mode, long nanos) {
    record(new Series.Key(operation, datacenter, mode.text()), nanos);
  }

  private void record(Series.Key key, long nanos) {
    Series series = allSeries.get(key);
    if (series == null) {
      series = allSeries.computeIfAbsent(key, this::newSeries);
    }
    series.record(nanos);
    if (key.operation().isRead()) {
      reads.inc();
      if (nanos > budgetNanos) {
        readsOverBudget.inc();
      }
    }
  }

  /** Records a write that was answered from the journal alone. */
  public void recordQueued(Operation operation, long nanos) {
    record(operation, NO_DATACENTER, Mode.QUEUED, nanos);
  }

  /** Records a request that got an error in place of a datacenter's answer. */
  public void recordFailure(Operation operation, int httpStatus, long nanos) {
    record(new Series.Key(operation, NO_DATACENTER, FAILED), nanos);
    metrics
        .counter(
            MetricName.of("cardtrail.failures")
                .with("operation", operation.text())
                .with("status", Integer.toString(httpStatus))
                .text())
        .inc();
  }

  public LatencyReport report(Window window) {
    List<Figures> figures = new ArrayList<>();
    allSeries.forEach(
        (key, series) -> {
          Histogram histogram = series.histogram(window);
          if (histogram.getTotalCount() > 0) {
            figures.add(Figures.of(key, histogram));
          }
        });
    figures.sort(
        Comparator.comparing(Figures::operation)
            .thenComparing(Figures::datacenter)
            .thenComparing(Figures::mode));
    return new LatencyReport(window.text(), budgetMs(), shareOverBudget(window), figures);
  }

  /** The given operations taken together, for each mode. */
  public LatencyTimeline timeline(Window window, Set<Operation> operations) {
    Map<String, List<Step>> byMode = new TreeMap<>();
    allSeries.forEach(
        (key, series) -> {
          if (operations.contains(key.operation())) {
            for (Step step : series.steps(window)) {
              byMode.computeIfAbsent(key.mode(), mode -> new ArrayList<>()).add(step);
            }
          }
        });
    List<ModeTimeline> modes = new ArrayList<>();
    byMode.forEach((mode, steps) -> modes.add(ModeTimeline.of(mode, steps)));
    long nowMs = clock.millis();
    return new LatencyTimeline(
        window.stepStart(nowMs) - window.lengthMs(), nowMs, window.stepMs(), budgetMs(), modes);
  }

  void advance() {
    allSeries.values().forEach(Series::advance);
  }

  private Series newSeries(Series.Key key) {
    Series series = new Series(clock);
    SeriesMetrics.register(metrics, key, series);
    return series;
  }

  private double budgetMs() {
    return budgetNanos / 1e6;
  }

  private double shareOverBudget(Window window) {
    Histogram allReads = Histograms.empty();
    allSeries.forEach(
        (key, series) -> {
          if (key.operation().isRead()) {
            allReads.add(series.histogram(window));
          }
        });
    long over = Histograms.countAbove(allReads, Histograms.micros(budgetNanos));
    return over == 0 ? 0 : (double) over / allReads.getTotalCount();
  }
}
