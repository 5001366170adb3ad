package io.cardtrail.service.failover;

import io.cardtrail.service.domain.Deadline;
import io.cardtrail.service.domain.FailoverEvent;
import io.cardtrail.service.domain.Mode;
import io.cardtrail.service.domain.Refusal;
import io.cardtrail.service.store.Datacenter;
import io.cardtrail.service.store.Patience;
import io.cardtrail.service.store.Reach;
import io.cardtrail.service.store.StoreFailure;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Decides which datacenter answers. Requests read an immutable {@link View} and take no lock; every
 * change to it is made under this object's lock.
 */
public final class Failover {
  /** How often {@link #tick} is to be called. */
  public static final Duration TICK = Duration.ofMillis(50);

  private static final int TICKS_PER_PROBE = 2;

  private final String home;
  private final List<Datacenter> datacenters;
  private final EventLog log;
  private final Map<String, Watch> watches = new LinkedHashMap<>();
  private final Map<String, Long> latestAnsweredProbe = new LinkedHashMap<>();
  private @Nullable String held;
  private long ticks;
  private long generation;
  private boolean logging;
  private volatile View view;

  public Failover(
      String home,
      List<? extends Datacenter> datacenters,
      @Nullable String held,
      InstantSource clock) {
    this.home = home;
    this.datacenters = List.copyOf(datacenters);
    this.log = new EventLog(clock);
    datacenters.forEach(datacenter -> watches.put(datacenter.name(), Watch.unknown(datacenter)));
    this.held = watches.containsKey(held) ? held : null;
    this.view = new View(home, List.copyOf(watches.values()), 0);
  }

  /**
   * Runs {@code work} on the best route, and from its start on the next whenever a quorum is
   * lacking. Under load the datacenters can stall in turn, and each be left for the other. Then the
   * routes are tried once more, and stalls are waited out.
   *
   * @throws Refusal when no route is left, or the deadline has passed
   */
  public <T> T call(Deadline deadline, Function<Route, T> work) {
    return call(deadline, work, /* leavesStalls= */ true);
  }

  private <T> T call(Deadline deadline, Function<Route, T> work, boolean leavesStalls) {
    View seen = view;
    String cause = "none is reachable with its data";
    boolean leftAStall = false;
    for (View.Choice choice : seen.choices()) {
      Wait wait = new Wait(choice, deadline, leavesStalls);
      try {
        T result = work.apply(seen.open(choice, wait));
        // The journal may have dropped, before the work read it, what this datacenter lacks.
        return view.hasComeToOweRepair(choice) ? call(deadline, work, leavesStalls) : result;
      } catch (StoreFailure.Unavailable e) {
        cause = choice.watch().name() + " gave no quorum";
        leftAStall |= wait.leftAStall;
      }
      if (deadline.hasPassed()) {
        throw new Refusal(
            Refusal.Reason.DEADLINE_PASSED, "The deadline passed while waiting for Cassandra.");
      }
    }
    if (leftAStall) {
      return call(deadline, work, /* leavesStalls= */ false);
    }
    throw new Refusal(Refusal.Reason.UNAVAILABLE, "No datacenter can answer: " + cause + ".");
  }

  /** Patience with one route, by the latest view. */
  private final class Wait implements Patience {
    private final View.Choice choice;
    private final Deadline deadline;
    private final boolean leavesStalls;
    private volatile boolean leftAStall;

    Wait(View.Choice choice, Deadline deadline, boolean leavesStalls) {
      this.choice = choice;
      this.deadline = deadline;
      this.leavesStalls = leavesStalls;
    }

    @Override
    public boolean keepWaiting() {
      View latest = view;
      if (leavesStalls && latest.isBetterElsewhere(choice)) {
        leftAStall = true;
        return false;
      }
      return !deadline.hasPassed() && latest.isReachable(choice);
    }
  }

  private Route inBackground(View seen, View.Choice choice) {
    return seen.open(choice, new Wait(choice, Deadline.NONE, /* leavesStalls= */ true));
  }

  /** The route to a quorum of every datacenter, if all are reachable. */
  public Optional<Route> everywhere() {
    View seen = view;
    return seen.everywhere().map(choice -> inBackground(seen, choice));
  }

  /** The route to the serving datacenter alone. */
  public Optional<Route> serving() {
    View seen = view;
    return seen.serving()
        .map(watch -> new View.Choice(watch, Reach.ONE))
        .map(choice -> inBackground(seen, choice));
  }

  /** Whether every datacenter has answered lately, so that waiting for all of them is cheap. */
  public boolean allResponsive() {
    return view.watches().stream().noneMatch(Watch::isStalled);
  }

  public List<String> names() {
    return datacenters.stream().map(Datacenter::name).toList();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A probe that fails is silence, which ticks count.
  public void tick() {
    long tick = countTick();
    if (tick % TICKS_PER_PROBE == 0) {
      for (Datacenter datacenter : datacenters) {
        datacenter
            .probe()
            .thenAccept(marker -> answered(datacenter.name(), tick, marker.orElse(null)));
      }
    }
  }

  private synchronized long countTick() {
    watches.replaceAll((name, watch) -> watch.afterTick());
    publish();
    return ticks++;
  }

  private synchronized void answered(String name, long probe, @Nullable UUID marker) {
    if (latestAnsweredProbe.merge(name, probe, Math::max) != probe) {
      return;
    }
    Watch before = Objects.requireNonNull(watches.get(name));
    if (before.epoch() > 0 && !Objects.equals(before.marker(), marker)) {
      generation++;
    }
    watches.put(name, before.afterAnswer(marker));
    publish();
  }

  /** The epoch of each datacenter that could be shown to have caught up. */
  public Map<String, Long> epochs() {
    Map<String, Long> epochs = new LinkedHashMap<>();
    view.watches().stream()
        .filter(Watch::hasItsData)
        .forEach(watch -> epochs.put(watch.name(), watch.epoch()));
    return epochs;
  }

  /**
   * Takes evidence that was asked for after these epochs began.
   *
   * @param doubt what is still missing; null when they have caught up
   */
  public synchronized void weigh(Map<String, Long> epochs, @Nullable String doubt) {
    watches.replaceAll(
        (name, watch) ->
            Objects.equals(epochs.get(name), watch.epoch()) ? watch.withDoubt(doubt) : watch);
    publish();
  }

  /** Names all the datacenters that lack writes which no journal holds any more. */
  public synchronized void setOwedRepair(Set<String> names) {
    if (watches.values().stream()
        .anyMatch(watch -> watch.owedRepair() != names.contains(watch.name()))) {
      generation++;
      watches.replaceAll((name, watch) -> watch.withOwedRepair(names.contains(name)));
      publish();
    }
  }

  /** A repair has moved writes that no journal will send again under fresh stamps. */
  public synchronized void noteUnstampedRepair() {
    generation++;
    publish();
  }

  public synchronized void hold(String name) {
    Watch watch = watches.get(name);
    if (watch == null) {
      throw new Refusal(
          Refusal.Reason.NOT_POSSIBLE, "The datacenters are " + String.join(", ", names()) + ".");
    }
    if (!watch.isUp()) {
      throw new Refusal(
          Refusal.Reason.NOT_POSSIBLE, name + " cannot take over: " + watch.whyNotUp() + ".");
    }
    log.add("hold", EventLog.servingIn(view), name, "an operator's order");
    held = name;
    publish();
  }

  public synchronized void release() {
    if (held != null) {
      log.add("release", held, home, "an operator's order");
      held = null;
      publish();
    }
  }

  /** Until now, changes were only the first connections being made. */
  public synchronized void startLoggingEvents() {
    logging = true;
    View seen = view;
    String serving = EventLog.servingIn(seen);
    if (!serving.equals(home)) {
      log.add("failover", home, serving, "as found at start");
    }
  }

  public List<FailoverEvent> events() {
    return log.events();
  }

  public synchronized Standing standing() {
    View seen = view;
    Optional<Watch> serving = seen.serving();
    return new Standing(
        serving.map(Watch::name).orElse(null),
        serving.map(seen::modeOf).orElse(Mode.QUEUED),
        held,
        watches.values().stream()
            .map(
                watch ->
                    new Standing.Member(
                        watch.name(), watch.state(), watch.datacenter().nodes(), watch.whyNotUp()))
            .toList());
  }

  private void publish() {
    List<Watch> preferred = new ArrayList<>(watches.values());
    preferred.sort(
        Comparator.comparing((Watch watch) -> !watch.name().equals(held))
            .thenComparing(watch -> !watch.name().equals(home)));
    View before = view;
    View after = new View(home, List.copyOf(preferred), generation);
    view = after;
    if (logging) {
      log.compare(before, after);
    }
  }
}
