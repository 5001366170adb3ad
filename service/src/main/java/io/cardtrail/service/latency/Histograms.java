package io.cardtrail.service.latency;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/** The one shape of every histogram here: microseconds, up to an hour, within 1%. */
final class Histograms {
  private static final long HIGHEST_MICROS = TimeUnit.HOURS.toMicros(1);
  private static final int SIGNIFICANT_DIGITS = 2;

  private Histograms() {}

  static Histogram empty() {
    return new Histogram(HIGHEST_MICROS, SIGNIFICANT_DIGITS);
  }

  static Recorder recorder() {
    return new Recorder(HIGHEST_MICROS, SIGNIFICANT_DIGITS);
  }

  /** A duration as a value that these histograms can hold. */
  static long micros(long nanos) {
    return Math.max(1, Math.min(HIGHEST_MICROS, TimeUnit.NANOSECONDS.toMicros(nanos)));
  }

  static double millisAt(Histogram histogram, double percentile) {
    return histogram.getValueAtPercentile(percentile) / 1000.0;
  }

  /** How many values are certain to lie above a limit. */
  static long countAbove(Histogram histogram, long limitMicros) {
    return histogram.getTotalCount() - histogram.getCountBetweenValues(0, limitMicros);
  }

  /** HdrHistogram's compressed form, in Base64. */
  static String encode(Histogram histogram) {
    ByteBuffer buffer = ByteBuffer.allocate(histogram.getNeededByteBufferCapacity());
    int length = histogram.encodeIntoCompressedByteBuffer(buffer);
    return Base64.getEncoder().encodeToString(Arrays.copyOf(buffer.array(), length));
  }
}
