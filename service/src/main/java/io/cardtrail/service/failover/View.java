package io.cardtrail.service.failover;

import io.cardtrail.service.domain.Mode;
import io.cardtrail.service.store.Patience;
import io.cardtrail.service.store.Reach;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * The datacenters at one moment, and the ways to serve that follow from it.
 *
 * @param watches the most preferred first
 */
record View(String home, List<Watch> watches, long generation) {

  /** A route that has not been opened. */
  record Choice(Watch watch, Reach reach) {}

  /**
   * The best first: datacenters that are up; then all together, which is right whatever each has
   * missed; and last one that is catching up, alone. One without its marker never coordinates.
   */
  List<Choice> choices() {
    List<Choice> choices = new ArrayList<>(watches.size() + 1);
    for (Watch watch : watches) {
      if (watch.isUp() && !watch.isStalled()) {
        choices.add(new Choice(watch, Reach.ONE));
      }
    }
    for (Watch watch : watches) {
      if (watch.isUp() && watch.isStalled()) {
        choices.add(new Choice(watch, Reach.ONE));
      }
    }
    if (choices.size() < watches.size()) {
      everywhere().ifPresent(choices::add);
      for (Watch watch : watches) {
        if (watch.hasItsData() && !watch.isUp()) {
          choices.add(new Choice(watch, Reach.ONE));
        }
      }
    }
    return choices;
  }

  Optional<Choice> everywhere() {
    return allReachable()
        ? serving().map(watch -> new Choice(watch, Reach.EVERY))
        : Optional.empty();
  }

  /** Who serves, short stalls aside. */
  Optional<Watch> serving() {
    return watches.stream()
        .filter(Watch::isUp)
        .findFirst()
        .or(() -> watches.stream().filter(Watch::hasItsData).findFirst());
  }

  Mode modeOf(Watch watch) {
    if (!watch.isUp()) {
      return Mode.CATCHING_UP;
    }
    return watch.name().equals(home) ? Mode.LOCAL : Mode.FAILOVER;
  }

  Route open(Choice choice, Patience patience) {
    Watch watch = choice.watch();
    boolean awaitsRepair = false;
    boolean alone = false;
    for (Watch any : watches) {
      awaitsRepair |= any.owedRepair() && (any.equals(watch) || choice.reach() == Reach.EVERY);
      alone |= any.isStalled() && !any.equals(watch);
    }
    return new Route(
        watch.name(),
        choice.reach(),
        modeOf(watch),
        watch.datacenter().store(choice.reach(), patience),
        Objects.requireNonNull(watch.marker()),
        watch.epoch(),
        generation,
        awaitsRepair,
        alone);
  }

  Watch watchOf(String name) {
    return watches.stream().filter(watch -> watch.name().equals(name)).findFirst().orElseThrow();
  }

  private boolean allReachable() {
    return watches.stream().allMatch(Watch::isReachable);
  }

  boolean isReachable(Choice choice) {
    return choice.reach() == Reach.EVERY
        ? allReachable()
        : watchOf(choice.watch().name()).isReachable();
  }

  boolean hasComeToOweRepair(Choice choice) {
    return !choice.watch().owedRepair() && watchOf(choice.watch().name()).owedRepair();
  }

  boolean isBetterElsewhere(Choice choice) {
    return watchOf(choice.watch().name()).isStalled()
        && watches.stream().anyMatch(other -> other.isUp() && !other.isStalled());
  }
}
