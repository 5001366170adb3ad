package io.cardtrail.ops.promises;

import static org.assertj.core.api.Assertions.assertThat;

import io.cardtrail.ops.cluster.Await;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Waits that a slow machine cannot use up. */
final class Eventually {
  static final Duration PATIENCE = Duration.ofMinutes(2);

  private Eventually() {}

  static void await(String what, BooleanSupplier condition) {
    assertThat(Await.until(PATIENCE, condition)).as("in time: " + what).isTrue();
  }

  /** The first value that is wanted. */
  static <T> T first(String what, Supplier<T> attempt, Predicate<T> wanted) {
    AtomicReference<T> last = new AtomicReference<>();
    boolean found =
        Await.until(
            PATIENCE,
            () -> {
              last.set(attempt.get());
              return wanted.test(last.get());
            });
    assertThat(found).as("in time: %s; the last try gave %s", what, last.get()).isTrue();
    return last.get();
  }
}
