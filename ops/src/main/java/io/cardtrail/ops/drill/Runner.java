package io.cardtrail.ops.drill;

import com.datastax.oss.driver.api.core.DriverException;
import com.google.common.util.concurrent.Uninterruptibles;
import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.cluster.LocalCluster;
import io.cardtrail.ops.cluster.Role;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** Runs drills, one after another, on a cluster that is theirs to damage. */
final class Runner {
  /** Enough to give every card its first rows once the JVMs are warm. */
  private static final Duration LATER_WARM_UP = Duration.ofSeconds(2);

  private final LocalCluster cluster;
  private final List<Region> regions;
  private final int perSecond;
  private final Duration phaseLength;
  private final Consumer<String> progress;
  private Duration warmUp;
  private int started;

  Runner(
      LocalCluster cluster,
      int perSecond,
      Duration warmUp,
      Duration phaseLength,
      Consumer<String> progress) {
    this.cluster = cluster;
    this.regions =
        cluster.shape().datacenters().stream().map(it -> new Region(it, cluster.api(it))).toList();
    this.perSecond = perSecond;
    this.warmUp = warmUp;
    this.phaseLength = phaseLength;
    this.progress = step -> progress.accept("  " + step);
  }

  Result run(Drill drill, long seed) {
    History history = new History();
    List<Client> clients =
        regions.stream().map(region -> new Client(region.name(), region.api(), history)).toList();
    Traffic traffic = new Traffic(clients, "drill" + ++started, seed);
    Stage stage = new Stage(cluster, regions, traffic, history, phaseLength, progress);
    List<Holdings> holdings = new ArrayList<>();
    List<String> unfinished = new ArrayList<>();
    try {
      playUnderLoad(drill, stage, new Random(seed));
      progress.accept("check every write");
      // An entry leaves a journal once both datacenters have it and its conflict is settled.
      stage.awaitBoth("empty its journal", status -> status.unreplicated() == 0);
      Inventory inventory = new Inventory(history);
      for (Region region : regions) {
        holdings.add(inventory.inRecord(cluster.cassandra(Role.ADMIN), region.name()));
        holdings.add(inventory.through(region));
      }
    } catch (CommandFailure | DriverException e) {
      unfinished.add("The drill did not finish: " + e.getMessage());
    }
    return Result.of(drill.text(), seed, history, holdings, unfinished);
  }

  private void playUnderLoad(Drill drill, Stage stage, Random random) {
    stage.awaitHealth();
    try (Load load =
        new Load(stage.traffic()::next, stage.history(), perSecond, warmUp.dividedBy(2))) {
      Uninterruptibles.sleepUninterruptibly(warmUp);
      warmUp = LATER_WARM_UP;
      stage.begin(Phase.BEFORE, "warmed up");
      stage.hold();
      drill.play(stage, random);
      stage.begin(Phase.AFTER, "both regions local");
      stage.hold();
    }
  }
}
