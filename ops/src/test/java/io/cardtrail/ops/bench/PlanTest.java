package io.cardtrail.ops.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.bench.stores.Store;
import io.cardtrail.ops.bench.workloads.Workloads;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlanTest {
  private static Plan plan(String workload, String... stores) {
    Workloads catalogue = new Workloads(4, 1, 20_000, "live", "run");
    return new Plan(catalogue.select(List.of(workload)), List.of(stores));
  }

  @Test
  void takesTheUsualPeersOrTheNamedStoresThatCanRunTheWorkload() {
    assertThat(plan("features").allStores())
        .extracting(Store::name)
        .containsExactly("cardtrail", "postgres");
    assertThat(plan("features", "redis", "postgres").allStores())
        .extracting(Store::name)
        .containsExactly("postgres");
  }

  @Test
  void anUnknownNameIsRefusedWithTheChoices() {
    assertThatThrownBy(() -> plan("window", "postgress"))
        .isInstanceOf(CommandFailure.class)
        .hasMessageContainingAll("no store postgress", "redis");
    assertThatThrownBy(() -> plan("widow"))
        .isInstanceOf(CommandFailure.class)
        .hasMessageContainingAll("no workload widow", "window-50k");
  }

  @Test
  void aRunWithNothingToMeasureIsRefused() {
    assertThatThrownBy(() -> plan("write", "redis"))
        .isInstanceOf(CommandFailure.class)
        .hasMessageContaining("none of these stores");
  }
}
