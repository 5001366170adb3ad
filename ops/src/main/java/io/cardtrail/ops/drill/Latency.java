package io.cardtrail.ops.drill;

import java.util.List;
import org.HdrHistogram.Histogram;

/** Percentiles of some requests, timed from when each was due. All are 0 without requests. */
record Latency(
    String name, long requests, double p50Ms, double p99Ms, double p999Ms, double maxMs) {

  static Latency of(String name, List<Exchange> exchanges) {
    Histogram micros = new Histogram(3);
    exchanges.forEach(exchange -> micros.recordValue(exchange.latencyNanos() / 1000));
    return new Latency(
        name,
        exchanges.size(),
        micros.getValueAtPercentile(50) / 1e3,
        micros.getValueAtPercentile(99) / 1e3,
        micros.getValueAtPercentile(99.9) / 1e3,
        micros.getMaxValue() / 1e3);
  }
}
