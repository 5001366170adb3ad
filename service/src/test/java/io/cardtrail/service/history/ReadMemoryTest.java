package io.cardtrail.service.history;

import static io.cardtrail.service.history.ReadMemory.FREE_BYTES;
import static io.cardtrail.service.history.ReadMemory.GRANT_BYTES;
import static io.cardtrail.service.history.ReadMemory.MAX_GRANTS_EACH;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cardtrail.service.domain.Refusal;
import org.junit.jupiter.api.Test;

class ReadMemoryTest {
  @Test
  void aHugeReadRunsAloneAndLeavesRoomOnlyForSmallOnes() {
    ReadMemory memory = new ReadMemory((long) MAX_GRANTS_EACH * GRANT_BYTES);
    ReadMemory.Account other = memory.open();
    try (ReadMemory.Account huge = memory.open()) {
      huge.add(100L * GRANT_BYTES);
      other.add(FREE_BYTES);
      assertThatThrownBy(() -> other.add(1)).isInstanceOf(Refusal.class);
    }
    assertThatCode(() -> other.add(100L * GRANT_BYTES)).doesNotThrowAnyException();
  }
}
