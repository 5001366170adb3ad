package io.cardtrail.service.app;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Background work, each job on a thread of its own, so that one that waits holds up no other. */
final class Jobs implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Jobs.class);
  private static final Duration AFTER_FAILURE = Duration.ofSeconds(1);
  private static final Duration STOP_WAIT = Duration.ofSeconds(2);

  /** A job with a backlog rests this share of the time that it worked, for the requests' sake. */
  private static final double REST = 0.25;

  private final List<Thread> threads = new ArrayList<>();
  private final CountDownLatch stopping = new CountDownLatch(1);

  void every(Duration period, String name, Runnable step) {
    paced(
        period,
        name,
        () -> {
          step.run();
          return false;
        });
  }

  /** Runs {@code step} again after a short rest if it returns true, else after {@code period}. */
  void paced(Duration period, String name, BooleanSupplier step) {
    Thread thread = new Thread(() -> loop(period, name, step), "cardtrail-" + name);
    thread.setDaemon(true);
    threads.add(thread);
    thread.start();
  }

  private void loop(Duration period, String name, BooleanSupplier step) {
    try {
      long pauseNanos = 0;
      while (!stopping.await(pauseNanos, TimeUnit.NANOSECONDS)) {
        long started = System.nanoTime();
        try {
          pauseNanos =
              step.getAsBoolean()
                  ? (long) (REST * (System.nanoTime() - started))
                  : period.toNanos();
        } catch (RuntimeException | Error e) {
          // Errors too: an instance whose drain or probe has died would still look healthy.
          LOG.error("The {} job failed, and will run again", name, e);
          pauseNanos = AFTER_FAILURE.toNanos();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    stopping.countDown();
    threads.forEach(Thread::interrupt);
    threads.forEach(thread -> Uninterruptibles.joinUninterruptibly(thread, STOP_WAIT));
  }
}
