package io.cardtrail.service.latency;

import java.util.List;
import org.HdrHistogram.Histogram;

/**
 * The figures of one window.
 *
 * @param readsOverBudget the share of slices, lookups and features that took longer than the
 *     budget, from 0 to 1
 * @param series those with a request in the window
 */
public record LatencyReport(
    String window, double budgetMs, double readsOverBudget, List<Figures> series) {

  /**
   * One operation, datacenter and mode.
   *
   * @param histogram microseconds, in HdrHistogram's compressed form and Base64
   */
  public record Figures(
      String operation,
      String datacenter,
      String mode,
      long count,
      double p50Ms,
      double p90Ms,
      double p99Ms,
      double p999Ms,
      double maxMs,
      String histogram) {

    static Figures of(Series.Key key, Histogram histogram) {
      return new Figures(
          key.operation().text(),
          key.datacenter(),
          key.mode(),
          histogram.getTotalCount(),
          Histograms.millisAt(histogram, 50),
          Histograms.millisAt(histogram, 90),
          Histograms.millisAt(histogram, 99),
          Histograms.millisAt(histogram, 99.9),
          Histograms.millisAt(histogram, 100),
          Histograms.encode(histogram));
    }
  }
}
