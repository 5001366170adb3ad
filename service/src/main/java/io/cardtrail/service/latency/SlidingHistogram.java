package io.cardtrail.service.latency;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.HdrHistogram.Histogram;

/** The steps of one window of one series. Not thread-safe. */
final class SlidingHistogram {
  private final Window window;
  private final Deque<Step> closed = new ArrayDeque<>();
  private final Histogram open = Histograms.empty();
  private long openStartMs;

  SlidingHistogram(Window window, long nowMs) {
    this.window = window;
    this.openStartMs = window.stepStart(nowMs);
  }

  /** Adds what was recorded since the last call, then moves the window to end now. */
  void advance(Histogram recorded, long nowMs) {
    open.add(recorded);
    long startMs = window.stepStart(nowMs);
    if (startMs == openStartMs) {
      return;
    }
    if (open.getTotalCount() > 0) {
      closed.addLast(new Step(openStartMs, open));
      open.reset();
    }
    openStartMs = startMs;
    // Steps from the future are left by a clock that was set back; they would never expire.
    closed.removeIf(
        step -> step.startMs() < startMs - window.lengthMs() || step.startMs() >= startMs);
  }

  /** The steps that saw a request, oldest first, the unfinished one included. */
  List<Step> steps() {
    List<Step> steps = new ArrayList<>(closed);
    if (open.getTotalCount() > 0) {
      steps.add(new Step(openStartMs, open));
    }
    return steps;
  }
}
