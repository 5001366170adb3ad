package io.cardtrail.service.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.codahale.metrics.health.HealthCheck;
import io.cardtrail.service.domain.DatacenterState;
import io.cardtrail.service.domain.Mode;
import io.cardtrail.service.ledger.Status;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HealthTest {
  private static Status status(
      String serving, Mode mode, int nodesUp, boolean draining, boolean full) {
    Status.Datacenter peer =
        new Status.Datacenter(
            "dc2", nodesUp < 2 ? DatacenterState.DOWN : DatacenterState.UP, 3, nodesUp, null);
    return new Status(
        "a",
        "dc1",
        serving,
        mode,
        null,
        draining,
        List.of(peer),
        0,
        new Status.Queue(0, 0, 0, 0, 0, full, false),
        List.of());
  }

  @ParameterizedTest
  @CsvSource({
    "dc1, LOCAL,    3, false, false, ok,           ok",
    "dc1, LOCAL,    2, false, false, degraded,     degraded",
    "dc1, LOCAL,    0, false, false, degraded,     degraded",
    "dc2, FAILOVER, 3, false, false, degraded,     degraded",
    "   , QUEUED,   0, false, false, cannot serve, degraded",
    "   , QUEUED,   0, false, true,  cannot serve, cannot serve",
    "dc1, LOCAL,    3, true,  false, ok,           cannot serve"
  })
  void onlyAnInstanceThatCannotServeIsUnhealthy(
      String serving,
      Mode mode,
      int nodesUp,
      boolean draining,
      boolean full,
      String reads,
      String writes) {
    Status status = status(serving, mode, nodesUp, draining, full);
    assertSays(Health.reads(status), reads);
    assertSays(Health.writes(status), writes);
  }

  private static void assertSays(HealthCheck.Result result, String verdict) {
    assertThat(result.getMessage()).startsWith(verdict);
    assertThat(result.isHealthy()).isEqualTo(!verdict.equals("cannot serve"));
  }
}
