package io.cardtrail.service.latency;

import java.util.stream.LongStream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;

/** The requests of one step of a window. Immutable, and holds only the buckets that were hit. */
final class Step {
  private final long startMs;
  private final long[] valuesAndCounts;

  Step(long startMs, Histogram histogram) {
    LongStream.Builder pairs = LongStream.builder();
    for (HistogramIterationValue bucket : histogram.recordedValues()) {
      pairs.add(histogram.lowestEquivalentValue(bucket.getValueIteratedTo()));
      pairs.add(bucket.getCountAtValueIteratedTo());
    }
    this.startMs = startMs;
    this.valuesAndCounts = pairs.build().toArray();
  }

  long startMs() {
    return startMs;
  }

  void addTo(Histogram sum) {
    for (int i = 0; i < valuesAndCounts.length; i += 2) {
      sum.recordValueWithCount(valuesAndCounts[i], valuesAndCounts[i + 1]);
    }
  }

  static Histogram sum(Iterable<Step> steps) {
    Histogram sum = Histograms.empty();
    steps.forEach(step -> step.addTo(sum));
    return sum;
  }
}
