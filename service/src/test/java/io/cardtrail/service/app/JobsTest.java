package io.cardtrail.service.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class JobsTest {
  @Test
  void aJobRunsAgainAfterAnError() throws InterruptedException {
    CountDownLatch runs = new CountDownLatch(2);
    try (Jobs jobs = new Jobs()) {
      jobs.every(
          Duration.ofMillis(1),
          "test",
          () -> {
            runs.countDown();
            if (runs.getCount() == 1) {
              throw new OutOfMemoryError("planted");
            }
          });

      assertThat(runs.await(1, TimeUnit.MINUTES)).isTrue();
    }
  }
}
