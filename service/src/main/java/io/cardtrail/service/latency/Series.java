package io.cardtrail.service.latency;

import com.codahale.metrics.Counter;
import java.time.InstantSource;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/**
 * The durations of one kind of request, served in one way. {@link #record} never waits, whatever
 * readers do; readers and {@link #advance} take turns.
 */
final class Series {

  /** What tells one series from another. */
  record Key(Operation operation, String datacenter, String mode) {}

  private final InstantSource clock;
  private final Counter requests = new Counter();
  private final Recorder recorder = Histograms.recorder();
  private final Map<Window, SlidingHistogram> windows = new EnumMap<>(Window.class);
  private Histogram recycled = recorder.getIntervalHistogram();

  Series(InstantSource clock) {
    this.clock = clock;
    for (Window window : Window.values()) {
      windows.put(window, new SlidingHistogram(window, clock.millis()));
    }
  }

  void record(long nanos) {
    recorder.recordValue(Histograms.micros(nanos));
    requests.inc();
  }

  /** Counts every request since the service started. */
  Counter requests() {
    return requests;
  }

  /** Moves recorded values into the windows. Taking them resets the recorder, so only this may. */
  synchronized void advance() {
    recycled = recorder.getIntervalHistogram(recycled);
    long nowMs = clock.millis();
    windows.values().forEach(window -> window.advance(recycled, nowMs));
  }

  synchronized List<Step> steps(Window window) {
    advance();
    return Objects.requireNonNull(windows.get(window)).steps();
  }

  Histogram histogram(Window window) {
    return Step.sum(steps(window));
  }
}
