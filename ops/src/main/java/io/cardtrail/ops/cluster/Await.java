package io.cardtrail.ops.cluster;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits for a condition that nothing announces. */
public final class Await {
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(200);

  private Await() {}

  /** Returns whether the condition came to hold in time. */
  public static boolean until(Duration limit, BooleanSupplier condition) {
    long start = System.nanoTime();
    long pauseMs = 5;
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start > limit.toNanos()) {
        return false;
      }
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(pauseMs));
      pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE.toMillis());
    }
    return true;
  }
}
