package io.cardtrail.ops.drill;

import com.google.common.util.concurrent.Uninterruptibles;
import io.cardtrail.ops.cluster.LocalCluster;
import io.cardtrail.ops.drill.Region.Status;
import io.cardtrail.service.domain.DatacenterState;
import io.cardtrail.service.domain.Mode;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** What a fault is played on: the cluster under load, and the history that notes each step. */
record Stage(
    LocalCluster cluster,
    List<Region> regions,
    Traffic traffic,
    History history,
    Duration phaseLength,
    Consumer<String> progress) {

  Region region(String datacenter) {
    return regions.get(sideOf(datacenter));
  }

  /** Writes a batch through one region, beside the steady load, and returns on its answer. */
  void writeThrough(String datacenter) {
    traffic.batch(sideOf(datacenter)).accept(history.nowNanos());
  }

  void begin(Phase phase, String step) {
    history.phases.add(new History.PhaseStart(phase, history.nowNanos()));
    note(step);
  }

  void note(String step) {
    history.steps.add(new History.Step(history.nowNanos(), step));
    progress.accept(step);
  }

  /** Lets the load run for the length of a phase. */
  void hold() {
    Uninterruptibles.sleepUninterruptibly(phaseLength);
  }

  void awaitBoth(String what, Predicate<Status> evidence) {
    regions.forEach(region -> region.await(what, evidence));
  }

  void awaitHealth() {
    awaitBoth(
        "be served locally with every node up",
        status -> status.in(Mode.LOCAL) && regions.stream().allMatch(it -> whole(status, it)));
  }

  private int sideOf(String datacenter) {
    return cluster.shape().datacenters().indexOf(datacenter);
  }

  private boolean whole(Status status, Region region) {
    return status.sees(region.name(), DatacenterState.UP)
        && status.nodesUp(region.name()) == cluster.shape().nodes();
  }
}
