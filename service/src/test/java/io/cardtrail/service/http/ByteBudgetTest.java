package io.cardtrail.service.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ByteBudgetTest {
  private final List<String> cutOff = new ArrayList<>();
  private long nanos;
  private final ByteBudget budget = new ByteBudget(6400, () -> nanos);

  @CanIgnoreReturnValue
  private ByteBudget.Share take(String name, long bytes) {
    return budget.take(bytes, () -> cutOff.add(name));
  }

  @Test
  void hugeBodiesLeaveRoomForOrdinaryOnes() {
    take("huge", 5600);
    assertThatThrownBy(() -> take("large", 101)).isInstanceOf(Problem.class);
    for (int n = 0; n < 8; n++) {
      take("ordinary", 100);
    }
    assertThatThrownBy(() -> take("one too many", 1)).isInstanceOf(Problem.class);
    assertThat(cutOff).isEmpty();
  }

  @Test
  void onlyAsManySlowClientsAreCutOffAsTheRoomNeeds() {
    take("being worked on", 1800).arrived();
    ByteBudget.Share oldest = take("oldest", 1800);
    take("newer", 1800);
    nanos += ByteBudget.PATIENCE.toNanos();

    take("new", 1800);
    oldest.release();

    assertThat(cutOff).containsExactly("oldest");
    assertThat(budget.usedBytes()).isEqualTo(5400);
  }

  @Test
  void aBodyLargerThanTheBudgetTravelsAlone() {
    ByteBudget.Share giant = take("giant", 1_000_000);
    assertThatThrownBy(() -> take("other", 1)).isInstanceOf(Problem.class);
    giant.release();
    assertThat(budget.usedBytes()).isZero();
  }
}
