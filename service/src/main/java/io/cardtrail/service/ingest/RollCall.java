package io.cardtrail.service.ingest;

import io.cardtrail.service.failover.Failover;
import io.cardtrail.service.failover.Route;
import io.cardtrail.service.journal.Backlog;
import io.cardtrail.service.journal.Journal;
import io.cardtrail.service.store.InstanceReport;
import io.cardtrail.service.store.StoreFailure;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the evidence that a datacenter has caught up. Whatever it missed is in some instance's
 * journal. So when it returns, this instance asks a question, and every instance answers once it
 * has drained all that it held on seeing that question. They talk through Cassandra.
 */
public final class RollCall {
  private static final String EVICTED = "evicted for ";

  /** A question, and the journal's last sequence when it was first seen. */
  private record Asked(long question, long mark) {}

  private final String home;
  private final Failover failover;
  private final Journal journal;
  private final Identity identity;
  private final BooleanSupplier intakeIsStill;
  private final InstantSource clock;
  private final Map<String, InstanceReport> known = new TreeMap<>();
  private final Map<String, Asked> unanswered = new HashMap<>();
  private final Map<String, Long> answers = new HashMap<>();
  private final Map<String, Long> evictions = new HashMap<>();
  private @Nullable Map<String, Long> epochs;
  private Asked own = new Asked(0, 0);
  private volatile long peersCompleteThrough;
  private volatile boolean reportedIdle;

  public RollCall(
      String home,
      Failover failover,
      Journal journal,
      Identity identity,
      BooleanSupplier intakeIsStill,
      InstantSource clock) {
    this.home = home;
    this.failover = failover;
    this.journal = journal;
    this.identity = identity;
    this.intakeIsStill = intakeIsStill;
    this.clock = clock;
    this.peersCompleteThrough = clock.millis();
    for (String datacenter : failover.names()) {
      journal
          .note(EVICTED + datacenter)
          .ifPresent(stamp -> evictions.put(datacenter, Long.parseLong(stamp)));
    }
    failover.setOwedRepair(owedRepair());
  }

  /** Writes made through another region this recently may be missing here. */
  public long peerLagMillis() {
    return Math.max(0, clock.millis() - peersCompleteThrough);
  }

  /** Whether the others have been told that they need not wait for this instance. */
  public boolean hasReportedIdle() {
    return reportedIdle;
  }

  /** Reports, reads the others' reports, and tells failover what follows. */
  public synchronized void tick() {
    Map<String, Long> current = failover.epochs();
    if (!current.equals(epochs)) {
      own = new Asked(identity.nextStamp(), journal.backlog().lastSequence());
      epochs = current;
    }
    Route serving = failover.serving().orElse(null);
    if (serving == null) {
      return;
    }
    try {
      report(serving);
      long startedAt = clock.millis();
      // Only all datacenters together know of every instance.
      boolean complete = readEverywhere();
      if (!complete) {
        learn(serving.store().reports());
      }
      failover.setOwedRepair(owedRepair());
      peersCompleteThrough =
          Math.min(complete ? startedAt : peersCompleteThrough, peersDrainedThrough());
      if (complete) {
        failover.weigh(current, doubt());
      }
    } catch (StoreFailure e) {
      // Nothing was learnt, and the growing lag shows it.
      reportedIdle = false;
    }
  }

  /**
   * Notes for good that entries are about to go which only the route's datacenter is sure to have.
   */
  synchronized void noteEviction(Route route) {
    long stamp = identity.nextStamp();
    for (String datacenter : failover.names()) {
      if (!datacenter.equals(route.datacenter())) {
        journal.setNote(EVICTED + datacenter, Long.toString(stamp));
        evictions.put(datacenter, stamp);
      }
    }
    failover.setOwedRepair(owedRepair());
    report(route);
  }

  private void report(Route route) {
    boolean still = intakeIsStill.getAsBoolean();
    long now = clock.millis();
    Backlog backlog = journal.backlog();
    unanswered.forEach(
        (instance, asked) -> {
          if (backlog.clearedThrough() >= asked.mark()) {
            answers.put(instance, asked.question());
          }
        });
    unanswered.values().removeIf(asked -> backlog.clearedThrough() >= asked.mark());
    boolean idle = still && backlog.entries() == 0;
    reportedIdle &= idle;
    route
        .store()
        .report(
            new InstanceReport(
                identity.name(),
                home,
                identity.nextStamp(),
                Math.min(now, backlog.oldestAt()),
                idle,
                own.question(),
                Map.copyOf(answers),
                Map.copyOf(evictions),
                0));
    reportedIdle = idle;
  }

  private boolean readEverywhere() {
    Route route = failover.allResponsive() ? failover.everywhere().orElse(null) : null;
    if (route == null) {
      return false;
    }
    try {
      learn(route.store().reports());
      return true;
    } catch (StoreFailure.Unavailable e) {
      return false;
    }
  }

  private void learn(List<InstanceReport> reports) {
    List<String> lostBefore = lostInstances();
    reports.forEach(report -> known.merge(report.instance(), report, InstanceReport::latest));
    if (!lostBefore.containsAll(lostInstances())) {
      failover.noteUnstampedRepair();
    }
    long mark = journal.backlog().lastSequence();
    for (InstanceReport peer : activePeers()) {
      if (answers.getOrDefault(peer.instance(), 0L) < peer.question()) {
        unanswered.merge(
            peer.instance(),
            new Asked(peer.question(), mark),
            (old, fresh) -> old.question() == fresh.question() ? old : fresh);
      }
    }
  }

  /** Those that fell silent without emptying their journals, and that a repair has made up for. */
  private List<String> lostInstances() {
    return known.values().stream()
        .filter(report -> report.isRetired() && !report.idle())
        .map(InstanceReport::instance)
        .toList();
  }

  private List<InstanceReport> activePeers() {
    return known.values().stream()
        .filter(report -> !report.instance().equals(identity.name()) && !report.isRetired())
        .toList();
  }

  private long peersDrainedThrough() {
    return activePeers().stream()
        .filter(peer -> !peer.home().equals(home))
        .mapToLong(InstanceReport::drainedThrough)
        .min()
        .orElse(Long.MAX_VALUE);
  }

  private Set<String> owedRepair() {
    Set<String> owed = new HashSet<>();
    known.values().forEach(report -> addOwed(owed, report.evictions(), report.repairedThrough()));
    InstanceReport self = known.get(identity.name());
    addOwed(owed, evictions, self == null ? 0 : self.repairedThrough());
    return owed;
  }

  private static void addOwed(Set<String> owed, Map<String, Long> evictions, long repairedThrough) {
    evictions.forEach(
        (datacenter, stamp) -> {
          if (stamp > repairedThrough) {
            owed.add(datacenter);
          }
        });
  }

  private @Nullable String doubt() {
    for (InstanceReport peer : activePeers()) {
      if (peer.answers().getOrDefault(identity.name(), 0L) < own.question()) {
        return "instance %s of %s has not confirmed its journal; if it is gone for good, run cardtrail repair"
            .formatted(peer.instance(), peer.home());
      }
    }
    if (journal.backlog().clearedThrough() < own.mark()) {
      return "this instance is still sending what it missed";
    }
    return null;
  }
}
