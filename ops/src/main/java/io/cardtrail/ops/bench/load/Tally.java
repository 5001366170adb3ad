package io.cardtrail.ops.bench.load;

import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** What some turns of load came to. Not for several threads at once. */
public final class Tally {
  private final Histogram micros = new Histogram(3);
  private long errors;
  private long elapsedNanos;
  private @Nullable String firstError;

  /** Failed operations count here too, so that failing slowly cannot improve a tail. */
  public void record(long nanos) {
    micros.recordValue(nanos / 1000);
  }

  public void fail(String reason) {
    errors++;
    if (firstError == null) {
      firstError = reason;
    }
  }

  public void addElapsed(long nanos) {
    elapsedNanos += nanos;
  }

  public void add(Tally other) {
    micros.add(other.micros);
    errors += other.errors;
    elapsedNanos += other.elapsedNanos;
    if (firstError == null) {
      firstError = other.firstError;
    }
  }

  public long operations() {
    return micros.getTotalCount();
  }

  public long errors() {
    return errors;
  }

  public @Nullable String firstError() {
    return firstError;
  }

  /** Only operations that succeeded count. */
  public double perSecond() {
    return elapsedNanos == 0 ? 0 : (operations() - errors) * 1e9 / elapsedNanos;
  }

  public double millisAt(double percentile) {
    return micros.getValueAtPercentile(percentile) / 1000.0;
  }
}
