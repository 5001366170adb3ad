package io.cardtrail.ops.bench.load;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class LoadGeneratorTest {
  @Test
  void aStallCountsInEveryOperationThatWasDueDuringIt() throws InterruptedException {
    LoadGenerator.Operation firstStalls =
        (client, number) -> {
          if (number == 0) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(300));
          }
        };
    Tally tally =
        new LoadGenerator(List.of(), 1, firstStalls).openLoop(1000, Duration.ofMillis(100));
    assertThat(tally.operations()).isEqualTo(100);
    // The last was due 99 ms into the stall. Timed from its real send, it would have taken none.
    assertThat(tally.millisAt(1)).isGreaterThanOrEqualTo(200);
  }

  @Test
  void aFailureIsCountedAndTheLoadGoesOn() throws InterruptedException {
    LoadGenerator.Operation everyFourthFails =
        (client, number) -> {
          if (number % 4 == 0) {
            throw new IOException("refused");
          }
        };
    Tally tally = new LoadGenerator(List.of(), 3, everyFourthFails).once(40);
    assertThat(tally.operations()).isEqualTo(40);
    assertThat(tally.errors()).isEqualTo(10);
    assertThat(tally.firstError()).isEqualTo("refused");
  }
}
