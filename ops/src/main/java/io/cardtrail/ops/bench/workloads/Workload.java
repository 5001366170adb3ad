package io.cardtrail.ops.bench.workloads;

import java.util.List;
import java.util.Set;

/**
 * One row of the benchmark.
 *
 * @param peers the stores that Cardtrail is compared with, unless the user names others
 */
public record Workload(
    String name,
    String summary,
    Dataset data,
    Traffic traffic,
    List<String> peers,
    Set<Trait> traits) {

  /**
   * What the clients do.
   *
   * @param rowsWritten by one operation, on average
   */
  public record Traffic(Script script, int connections, double rowsWritten, Set<Ability> needs) {
    static Traffic reads(Script script, int connections, Ability need) {
      return new Traffic(script, connections, 0, Set.of(need));
    }
  }

  /** How a workload differs from steady load on a hot front in the first datacenter. */
  public enum Trait {
    HOT_TIER_OFF,
    /** The time that the store needs to clear its backlog counts against its rate. */
    SUSTAINED,
    /** Loaded through the first datacenter and asked through the second. */
    OTHER_REGION,
    BOTH_REGIONS,
    /** Times only the first operation of a front that has just started. */
    RESTART,
    /** Times {@code cardtrail import} of the data, and then the first read of each card. */
    IMPORT
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  public boolean suits(Set<Ability> abilities) {
    boolean regions = is(Trait.OTHER_REGION) || is(Trait.BOTH_REGIONS);
    return abilities.containsAll(traffic.needs())
        && (!regions || abilities.contains(Ability.REGIONS));
  }

  public boolean writes() {
    return traffic.rowsWritten() > 0;
  }

  /** The datacenters, by their place in the cluster, that the script's regions stand for. */
  public List<Integer> regions() {
    if (is(Trait.BOTH_REGIONS)) {
      return List.of(0, 1);
    }
    return List.of(is(Trait.OTHER_REGION) ? 1 : 0);
  }
}
