package io.cardtrail.ops.drill;

import io.cardtrail.ops.CommandFailure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;

/** The drills, in the order in which {@code all} runs them. */
enum Drill {
  NODE_LOSS(3),
  QUORUM_LOSS(3),
  DC_LOSS(1),
  DC_FREEZE(1),
  DC_DESTROYED(1),
  PARTITION(1),
  BLACKOUT(1),
  CHAOS(1);

  private static final int CHAOS_FAULTS = 3;

  private final int fewestNodes;

  Drill(int fewestNodes) {
    this.fewestNodes = fewestNodes;
  }

  /** One fault of a drill, and the datacenter that suffers it: 0 or 1. */
  record Blow(Drill fault, int victim) {}

  /** The drills that a name on the command line stands for. */
  static List<Drill> named(String name, int nodes) {
    if (name.equals("all")) {
      return Arrays.stream(values()).filter(drill -> drill.fewestNodes <= nodes).toList();
    }
    for (Drill drill : values()) {
      if (drill.text().equals(name)) {
        if (nodes < drill.fewestNodes) {
          throw new CommandFailure(name + " needs --nodes " + drill.fewestNodes + " or more.");
        }
        return List.of(drill);
      }
    }
    String known = Arrays.stream(values()).map(Drill::text).collect(Collectors.joining(", "));
    throw new CommandFailure(name + " is not a drill. Choose from " + known + " or all.");
  }

  String text() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  List<Blow> plan(int nodes, Random random) {
    if (this != CHAOS) {
      return List.of(new Blow(this, 0));
    }
    List<Drill> faults = new ArrayList<>(named("all", nodes));
    faults.remove(CHAOS);
    Collections.shuffle(faults, random);
    return faults.stream()
        .limit(CHAOS_FAULTS)
        .map(fault -> new Blow(fault, random.nextInt(2)))
        .toList();
  }

  /**
   * Injects and heals each fault. The next follows the moment that the cluster calls itself well.
   */
  void play(Stage stage, Random random) {
    for (Blow blow : plan(stage.cluster().shape().nodes(), random)) {
      Faults faults = new Faults(stage, stage.regions().get(blow.victim()).name(), random);
      switch (blow.fault()) {
        case NODE_LOSS -> faults.loseNode();
        case QUORUM_LOSS -> faults.loseQuorum();
        case DC_LOSS -> faults.loseDatacenter();
        case DC_FREEZE -> faults.freezeDatacenter();
        case DC_DESTROYED -> faults.destroyDatacenter();
        case PARTITION -> faults.partition();
        case BLACKOUT -> faults.blackout();
        case CHAOS -> throw new IllegalStateException("chaos plans only the other faults");
      }
      stage.awaitHealth();
    }
  }
}
