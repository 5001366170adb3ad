package io.cardtrail.service.latency;

import com.codahale.metrics.Counter;
import com.codahale.metrics.Counting;
import com.codahale.metrics.Gauge;
import com.codahale.metrics.Histogram;
import com.codahale.metrics.Metric;
import com.codahale.metrics.MetricRegistry;
import com.codahale.metrics.Snapshot;
import com.codahale.metrics.Timer;
import com.google.common.base.CharMatcher;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.prometheus.metrics.model.snapshots.Quantiles;
import io.prometheus.metrics.model.snapshots.SummarySnapshot;
import io.prometheus.metrics.model.snapshots.SummarySnapshot.SummaryDataPointSnapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sorts Dropwizard's metrics into Prometheus's families: one name and type, many label sets. */
final class PrometheusFamilies {
  private static final CharMatcher NOT_IN_A_NAME =
      CharMatcher.inRange('a', 'z')
          .or(CharMatcher.inRange('A', 'Z'))
          .or(CharMatcher.inRange('0', '9'))
          .negate();
  private static final List<Double> QUANTILES = List.of(0.5, 0.9, 0.99);
  private static final double SECONDS_PER_NANO = 1e-9;

  private final Map<String, GaugeSnapshot.Builder> gauges = new HashMap<>();
  private final Map<String, CounterSnapshot.Builder> counters = new HashMap<>();
  private final Map<String, SummarySnapshot.Builder> summaries = new HashMap<>();

  private PrometheusFamilies() {}

  static MetricSnapshots of(MetricRegistry registry) {
    PrometheusFamilies families = new PrometheusFamilies();
    registry.getMetrics().forEach((name, metric) -> families.add(MetricName.parse(name), metric));
    MetricSnapshots.Builder all = MetricSnapshots.builder();
    families.gauges.values().forEach(family -> all.metricSnapshot(family.build()));
    families.counters.values().forEach(family -> all.metricSnapshot(family.build()));
    families.summaries.values().forEach(family -> all.metricSnapshot(family.build()));
    return all.build();
  }

  private void add(MetricName metricName, Metric metric) {
    String name = NOT_IN_A_NAME.trimAndCollapseFrom(metricName.base(), '_');
    Labels.Builder builder = Labels.builder();
    metricName.labels().forEach(builder::label);
    Labels labels = builder.build();
    if (metric instanceof Gauge<?> gauge) {
      addGauge(name, labels, gauge);
    } else if (metric instanceof Counter level && !name.startsWith("cardtrail_")) {
      // Jetty's counters also go down (active requests), which a Prometheus counter must not.
      addGauge(name, labels, level::getCount);
    } else if (metric instanceof Timer timer) {
      addSummary(name + "_seconds", labels, timer, timer.getSnapshot(), SECONDS_PER_NANO);
    } else if (metric instanceof Histogram histogram) {
      addSummary(name, labels, histogram, histogram.getSnapshot(), 1);
    } else if (metric instanceof Counting counting) {
      counters
          .computeIfAbsent(name, CounterSnapshot.builder()::name)
          .dataPoint(new CounterDataPointSnapshot((double) counting.getCount(), labels, null, 0));
    }
  }

  /** A gauge of text or of a list has no form in Prometheus, and is left out. */
  private void addGauge(String name, Labels labels, Gauge<?> gauge) {
    if (gauge.getValue() instanceof Number value) {
      gauges
          .computeIfAbsent(name, GaugeSnapshot.builder()::name)
          .dataPoint(new GaugeDataPointSnapshot(value.doubleValue(), labels, null));
    }
  }

  private void addSummary(
      String name, Labels labels, Counting counting, Snapshot snapshot, double scale) {
    Quantiles.Builder quantiles = Quantiles.builder();
    QUANTILES.forEach(at -> quantiles.quantile(at, snapshot.getValue(at) * scale));
    summaries
        .computeIfAbsent(name, SummarySnapshot.builder()::name)
        .dataPoint(
            SummaryDataPointSnapshot.builder()
                .labels(labels)
                .count(counting.getCount())
                .quantiles(quantiles.build())
                .build());
  }
}
