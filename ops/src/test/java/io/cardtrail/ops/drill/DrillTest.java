package io.cardtrail.ops.drill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DrillTest {
  @Test
  void allMeansEveryDrillThatFitsTheCluster() {
    assertThat(Drill.named("all", 3)).hasSize(8);
    assertThat(Drill.named("all", 1)).hasSize(6).doesNotContain(Drill.NODE_LOSS, Drill.QUORUM_LOSS);
  }

  @Test
  void aWrongNameOrTooFewNodesIsExplained() {
    assertThatThrownBy(() -> Drill.named("dcloss", 3)).hasMessageContaining("dc-loss, dc-freeze");
    assertThatThrownBy(() -> Drill.named("node-loss", 2)).hasMessageContaining("--nodes 3");
  }

  @Test
  void chaosFollowsItsSeedAndReachesEveryFaultOnBothSides() {
    assertThat(chaos(7)).isEqualTo(chaos(7)).isNotEqualTo(chaos(8));
    assertThat(IntStream.range(0, 200).boxed().flatMap(seed -> chaos(seed).stream()).distinct())
        .hasSize(7 * 2)
        .noneMatch(blow -> blow.fault() == Drill.CHAOS);
  }

  private static List<Drill.Blow> chaos(int seed) {
    return Drill.CHAOS.plan(3, new Random(seed));
  }
}
