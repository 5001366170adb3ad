package io.cardtrail.service.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import io.cardtrail.service.failover.Failover;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.slf4j.LoggerFactory;

/**
 * Runs seeded histories through the real engine. {@code -Dsimulation.first=SEED} and {@code
 * -Dsimulation.histories=N} replay one, or search further.
 */
@Timeout(value = 20, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SimulationTest {
  private static final long FIRST_SEED = Long.getLong("simulation.first", 0);
  private static final int HISTORIES = Integer.getInteger("simulation.histories", 3000);
  private static final int SEEDS_TO_CATCH_A_FAULT = 50_000;
  private static final Logger EVENTS =
      (Logger) LoggerFactory.getLogger(Failover.class.getPackageName());

  @BeforeAll
  static void quieten() {
    EVENTS.setLevel(Level.WARN);
  }

  @AfterAll
  static void restore() {
    EVENTS.setLevel(null);
  }

  @Test
  void thePromisesHoldInEveryHistory() {
    List<String> breaches =
        LongStream.range(FIRST_SEED, FIRST_SEED + HISTORIES)
            .boxed()
            .flatMap(seed -> new RandomHistory(seed, Fault.NONE).findBreach().stream())
            .limit(8)
            .toList();

    assertThat(breaches).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = "NONE", mode = EnumSource.Mode.EXCLUDE)
  void aPlantedFaultIsCaught(Fault fault) {
    Optional<String> caught =
        LongStream.range(0, SEEDS_TO_CATCH_A_FAULT)
            .filter(seed -> Climate.of(seed) == fault.climate)
            .boxed()
            .flatMap(
                seed ->
                    new RandomHistory(seed, fault)
                            .findBreach()
                            .flatMap(breach -> breach.lines().findFirst())
                            .filter(Pattern.compile(fault.symptom).asPredicate())
                            .filter(
                                breach ->
                                    new RandomHistory(seed, Fault.NONE).findBreach().isEmpty())
                            .stream())
            .findFirst();

    assertThat(caught)
        .as("a breach that the same seed does not show without the fault")
        .isPresent();
    System.out.println(fault + " is caught by " + caught.orElseThrow());
  }
}
