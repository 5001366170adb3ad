package io.cardtrail.service.history;

import static io.cardtrail.service.history.RecordScans.MAX_ROWS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cardtrail.service.domain.Refusal;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RecordScansTest {
  private final RecordScans scans = new RecordScans(Duration.ZERO);

  @Test
  void refusesOnlyWhatPassesTheBoundAndGivesTheRoomBack() {
    assertThat(scans.run(MAX_ROWS - 1, () -> scans.run(1, () -> "both"))).isEqualTo("both");
    assertThatThrownBy(() -> scans.run(MAX_ROWS - 1, () -> scans.run(2, () -> "both")))
        .isInstanceOf(Refusal.class);
    assertThat(scans.run(MAX_ROWS, () -> "all")).isEqualTo("all");
  }
}
