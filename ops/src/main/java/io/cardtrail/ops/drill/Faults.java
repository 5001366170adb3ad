package io.cardtrail.ops.drill;

import static io.cardtrail.service.domain.DatacenterState.CATCHING_UP;
import static io.cardtrail.service.domain.DatacenterState.DOWN;

import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.cluster.LocalCluster;
import io.cardtrail.ops.cluster.Member;
import io.cardtrail.ops.repair.Repair;
import io.cardtrail.service.domain.Mode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * The faults, each from its injection to the end of its healing. Each waits for evidence that the
 * services felt it, so a fault that did not happen cannot pass.
 */
final class Faults {
  private static final Duration DISTANCE = Duration.ofMillis(100);
  private static final Duration VISIBLE_LAG = Duration.ofSeconds(2);

  private final Stage stage;
  private final LocalCluster cluster;
  private final History history;
  private final String victim;
  private final String survivor;
  private final Random random;

  Faults(Stage stage, String victim, Random random) {
    this.stage = stage;
    this.cluster = stage.cluster();
    this.history = stage.history();
    this.victim = victim;
    this.survivor = cluster.shape().other(victim);
    this.random = random;
  }

  void loseNode() {
    String node = anyNodes(1)[0];
    stage.begin(Phase.DURING, "kill " + node);
    cluster.kill(node);
    stage
        .region(victim)
        .await(
            "be served locally without " + node,
            status -> status.nodesUp(victim) < cluster.shape().nodes() && status.in(Mode.LOCAL));
    stage.hold();
    stage.begin(Phase.RECOVERY, "start " + node);
    cluster.start(node);
  }

  void loseQuorum() {
    String[] nodes = anyNodes((cluster.shape().nodes() + 1) / 2);
    String names = String.join(" and ", nodes);
    stage.begin(Phase.DURING, "kill " + names);
    cluster.kill(nodes);
    stayFailedOver();
    stage.begin(Phase.RECOVERY, "start " + names);
    cluster.start(nodes);
  }

  void loseDatacenter() {
    stage.begin(Phase.DURING, "kill " + victim);
    cluster.kill(victim);
    stayFailedOver();
    stage.begin(Phase.RECOVERY, "start " + victim);
    cluster.start(victim);
  }

  void freezeDatacenter() {
    stage.begin(Phase.DURING, "freeze " + victim);
    cluster.freeze(victim);
    stayFailedOver();
    stage.begin(Phase.RECOVERY, "thaw " + victim);
    cluster.thaw(victim);
  }

  /** The delay keeps the last writes from leaving the victim, so only the journal has them. */
  void destroyDatacenter() {
    stage.begin(Phase.DURING, "delay the link");
    cluster.delay(DISTANCE);
    stage.hold();
    stage.note("kill and wipe " + victim);
    stage.writeThrough(victim); // The load alone may have nothing on the link at this moment.
    cluster.wipe(victim);
    stayFailedOver();
    stage.begin(Phase.RECOVERY, "start " + victim + " empty");
    cluster.start(victim);
    stage.awaitBoth("see " + victim + " catching up", status -> status.sees(victim, CATCHING_UP));
    stage.hold();
    if (!stage.region(victim).status().sees(victim, CATCHING_UP)) {
      throw new CommandFailure("the wiped " + victim + " stopped catching up without a repair.");
    }
    stage.note("repair");
    Repair.run(cluster, step -> {});
    stage.note("end the delay");
    cluster.heal();
  }

  void partition() {
    stage.begin(Phase.DURING, "cut the link");
    cluster.partition();
    stage.traffic().contest(true);
    for (Region region : stage.regions()) {
      String other = cluster.shape().other(region.name());
      region.await(
          "serve alone and say that it is behind",
          status ->
              status.in(Mode.LOCAL)
                  && status.sees(other, DOWN)
                  && status.peerLagMs() >= VISIBLE_LAG.toMillis());
    }
    stage.hold();
    stage.region(victim).await("accept a conflict", status -> new Checker(history).conflicts() > 0);
    stage.traffic().contest(false);
    stage.begin(Phase.RECOVERY, "heal the link");
    cluster.heal();
  }

  /** One service dies with its queue on disk. The other lives through it and must reconnect. */
  void blackout() {
    String service = cluster.shape().serviceOf(victim).name();
    stage.begin(Phase.DURING, "kill every node");
    long nodesDied = history.nowNanos();
    cluster.kill(victim, survivor);
    stage.awaitBoth("queue writes", status -> status.in(Mode.QUEUED) && status.queued() > 0);
    stage.hold();
    stage.note("kill %s with %d queued".formatted(service, stage.region(victim).status().queued()));
    long serviceDied = history.nowNanos();
    cluster.kill(service);
    stage.begin(Phase.RECOVERY, "start every node");
    cluster.start(victim, survivor);
    excuseReadsUntilServing(survivor, nodesDied);
    stage.note("start " + service);
    cluster.start(service);
    history.excuses.add(new History.Excuse(victim, false, serviceDied, history.nowNanos()));
    excuseReadsUntilServing(victim, nodesDied);
  }

  private void excuseReadsUntilServing(String region, long fromNanos) {
    stage.region(region).await("reach a datacenter", status -> !status.in(Mode.QUEUED));
    history.excuses.add(new History.Excuse(region, true, fromNanos, history.nowNanos()));
  }

  private void stayFailedOver() {
    stage.awaitBoth("see " + victim + " down", status -> status.sees(victim, DOWN));
    stage.region(victim).await("fail over", status -> status.in(Mode.FAILOVER));
    long seenNanos = history.nowNanos();
    stage.note("failed over to " + survivor);
    stage.hold();
    history.absences.add(new History.Absence(victim, seenNanos, history.nowNanos()));
  }

  private String[] anyNodes(int count) {
    List<Member> nodes = new ArrayList<>(cluster.shape().nodesOf(victim));
    Collections.shuffle(nodes, random);
    return nodes.stream().limit(count).map(Member::name).sorted().toArray(String[]::new);
  }
}
