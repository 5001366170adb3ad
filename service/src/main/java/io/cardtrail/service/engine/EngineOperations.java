package io.cardtrail.service.engine;

import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Conflict;
import io.cardtrail.service.domain.DeadLetter;
import io.cardtrail.service.domain.Deadline;
import io.cardtrail.service.failover.Failover;
import io.cardtrail.service.failover.Standing;
import io.cardtrail.service.ingest.Intake;
import io.cardtrail.service.ingest.RollCall;
import io.cardtrail.service.ingest.Versions;
import io.cardtrail.service.journal.Backlog;
import io.cardtrail.service.journal.Journal;
import io.cardtrail.service.ledger.Operations;
import io.cardtrail.service.ledger.Status;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operator's view of one instance, and the orders that it takes. */
record EngineOperations(
    String instance,
    String home,
    Failover failover,
    Journal journal,
    Intake intake,
    Versions versions,
    RollCall rollCall,
    InstantSource clock)
    implements Operations {

  static final String HELD = "held failover";

  @Override
  public Status status() {
    Standing standing = failover.standing();
    Backlog backlog = journal.backlog();
    boolean drained =
        intake.isStill()
            && rollCall.hasReportedIdle()
            && backlog.entries() + backlog.deadLetters() == 0;
    return new Status(
        instance,
        home,
        standing.serving(),
        standing.mode(),
        standing.held(),
        intake.isClosed(),
        standing.datacenters().stream()
            .map(
                member ->
                    new Status.Datacenter(
                        member.name(),
                        member.state(),
                        member.nodes().all(),
                        member.nodes().up(),
                        member.reason()))
            .toList(),
        rollCall.peerLagMillis(),
        new Status.Queue(
            backlog.queued(),
            Math.max(0, clock.millis() - backlog.oldestQueuedAt()) / 1000,
            backlog.deadLetters(),
            backlog.entries(),
            backlog.bytes(),
            backlog.refusing(),
            drained),
        failover.events());
  }

  @Override
  public List<Conflict> conflicts(@Nullable CardId after, int limit) {
    return failover.call(Deadline.NONE, route -> versions.conflicts(route, after, limit));
  }

  @Override
  public boolean acknowledgeConflict(CardId key) {
    return failover.call(Deadline.NONE, route -> route.store().acknowledgeConflict(key));
  }

  @Override
  public List<DeadLetter> deadLetters(long after, int limit) {
    return journal.deadLetters(after, limit);
  }

  @Override
  public boolean retryDeadLetter(long number) {
    return journal.retry(number);
  }

  @Override
  public boolean discardDeadLetter(long number) {
    return journal.discard(number);
  }

  @Override
  public synchronized void holdFailover(String datacenter) {
    failover.hold(datacenter);
    journal.setNote(HELD, datacenter);
  }

  @Override
  public synchronized void releaseFailover() {
    journal.setNote(HELD, "");
    failover.release();
  }

  @Override
  public void setDraining(boolean draining) {
    intake.setClosed(draining);
  }
}
