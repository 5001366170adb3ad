package io.cardtrail.service.latency;

import com.codahale.metrics.MetricRegistry;
import com.google.common.base.Suppliers;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;
import org.HdrHistogram.Histogram;

/** Publishes the figures of a series as Dropwizard metrics. */
final class SeriesMetrics {
  private static final Map<String, Double> PERCENTILES =
      Map.of("p50", 50.0, "p90", 90.0, "p99", 99.0, "p999", 99.9, "max", 100.0);

  /** Long enough that the gauges of one scrape share one sum of the window's steps. */
  private static final Duration REUSE = Duration.ofMillis(500);

  private SeriesMetrics() {}

  static void register(MetricRegistry metrics, Series.Key key, Series series) {
    metrics.register(name("cardtrail.requests", key).text(), series.requests());
    for (Window window : Window.values()) {
      Supplier<Histogram> histogram =
          Suppliers.memoizeWithExpiration(() -> series.histogram(window), REUSE);
      PERCENTILES.forEach(
          (figure, percentile) ->
              metrics.registerGauge(
                  name("cardtrail.latency." + figure + ".seconds", key)
                      .with("window", window.text())
                      .text(),
                  () -> histogram.get().getValueAtPercentile(percentile) / 1e6));
    }
  }

  private static MetricName name(String base, Series.Key key) {
    return MetricName.of(base)
        .with("operation", key.operation().text())
        .with("datacenter", key.datacenter())
        .with("mode", key.mode());
  }
}
