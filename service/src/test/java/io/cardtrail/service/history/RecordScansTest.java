package io.cardtrail.service.history;

import static io.cardtrail.service.domain.Deadline.NONE;
import static io.cardtrail.service.history.RecordScans.MAX_ROWS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cardtrail.service.domain.Deadline;
import io.cardtrail.service.domain.Refusal;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class RecordScansTest {
  private final RecordScans scans = new RecordScans(Duration.ZERO);

  @Test
  void refusesOnlyWhatPassesTheBoundAndGivesTheRoomBack() {
    assertThat(scans.run(MAX_ROWS - 1, NONE, () -> scans.run(1, NONE, () -> "both")))
        .isEqualTo("both");
    assertThatThrownBy(() -> scans.run(MAX_ROWS - 1, NONE, () -> scans.run(2, NONE, () -> "both")))
        .isInstanceOf(Refusal.class);
    assertThat(scans.run(MAX_ROWS, NONE, () -> "all")).isEqualTo("all");
  }

  @Test
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aWaitEndsAtTheClientsDeadline() {
    RecordScans patient = new RecordScans(Duration.ofHours(1));
    Deadline soon = Deadline.atNanos(System.nanoTime() + Duration.ofMillis(20).toNanos());

    assertThatThrownBy(() -> patient.run(MAX_ROWS, NONE, () -> patient.run(1, soon, () -> "late")))
        .isInstanceOfSatisfying(
            Refusal.class, e -> assertThat(e.reason()).isEqualTo(Refusal.Reason.DEADLINE_PASSED));
  }
}
