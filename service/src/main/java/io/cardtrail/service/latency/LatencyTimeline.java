package io.cardtrail.service.latency;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;

/**
 * One window, step by step and ready to draw. Times are milliseconds since the epoch.
 *
 * @param modes those with a request in the window
 */
public record LatencyTimeline(
    long fromMs, long toMs, long stepMs, double budgetMs, List<ModeTimeline> modes) {

  /**
   * The requests served in one mode.
   *
   * @param steps those that saw a request, oldest first
   * @param curve the whole window, as far into the tail as its count can tell
   */
  public record ModeTimeline(
      String mode, long count, List<StepFigures> steps, List<CurvePoint> curve) {

    private static final int CURVE_POINTS_PER_NINE = 10;

    static ModeTimeline of(String mode, List<Step> steps) {
      Map<Long, List<Step>> byStart =
          steps.stream().collect(groupingBy(Step::startMs, TreeMap::new, toList()));
      List<StepFigures> figures = new ArrayList<>();
      byStart.forEach((startMs, same) -> figures.add(StepFigures.of(startMs, Step.sum(same))));
      Histogram whole = Step.sum(steps);
      return new ModeTimeline(mode, whole.getTotalCount(), figures, curveOf(whole));
    }

    private static List<CurvePoint> curveOf(Histogram histogram) {
      double last =
          Math.ceil(Math.log10((double) histogram.getTotalCount()) * CURVE_POINTS_PER_NINE);
      List<CurvePoint> curve = new ArrayList<>();
      for (int point = 0; point <= last; point++) {
        double percentile = 100 - 100 / Math.pow(10, (double) point / CURVE_POINTS_PER_NINE);
        curve.add(new CurvePoint(percentile, Histograms.millisAt(histogram, percentile)));
      }
      return curve;
    }
  }

  /** The requests that ended in one step. */
  public record StepFigures(long startMs, long count, double p50Ms, double p99Ms, double p999Ms) {
    static StepFigures of(long startMs, Histogram histogram) {
      return new StepFigures(
          startMs,
          histogram.getTotalCount(),
          Histograms.millisAt(histogram, 50),
          Histograms.millisAt(histogram, 99),
          Histograms.millisAt(histogram, 99.9));
    }
  }

  /** This percentage of requests took at most so long. */
  public record CurvePoint(double percentile, double ms) {}
}
