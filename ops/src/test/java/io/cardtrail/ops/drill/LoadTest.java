package io.cardtrail.ops.drill;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.Test;

class LoadTest {
  @Test
  void requestsStayOnScheduleWhileNoneIsAnswered() {
    Duration patience = Duration.ofMinutes(1);
    CountDownLatch stalled = new CountDownLatch(20);
    List<Long> answered = new CopyOnWriteArrayList<>();
    LongConsumer request =
        due -> {
          stalled.countDown();
          if (Uninterruptibles.awaitUninterruptibly(stalled, patience)) {
            answered.add(due);
          }
        };

    try (Load load = new Load(() -> request, new History(), 100, Duration.ofNanos(1))) {
      assertThat(Uninterruptibles.awaitUninterruptibly(stalled, patience)).isTrue();
    }

    List<Long> dues = answered.stream().sorted().toList();
    assertThat(dues.get(19) - dues.get(0)).isEqualTo(Duration.ofMillis(190).toNanos());
  }
}
