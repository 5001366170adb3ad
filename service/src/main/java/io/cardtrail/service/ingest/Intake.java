package io.cardtrail.service.ingest;

import static io.cardtrail.service.store.Store.BULK_ROWS;

import com.google.common.collect.Lists;
import io.cardtrail.service.concurrent.Combiner;
import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Deadline;
import io.cardtrail.service.domain.Fingerprint;
import io.cardtrail.service.domain.Mode;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Refusal;
import io.cardtrail.service.domain.Submission;
import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.domain.Version;
import io.cardtrail.service.domain.Written;
import io.cardtrail.service.domain.Written.Outcome;
import io.cardtrail.service.failover.Failover;
import io.cardtrail.service.failover.Route;
import io.cardtrail.service.history.HotTier;
import io.cardtrail.service.history.Packer;
import io.cardtrail.service.journal.Entry;
import io.cardtrail.service.journal.Journal;
import io.cardtrail.service.store.Reach;
import io.cardtrail.service.store.StoreFailure;
import java.io.UncheckedIOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Accepts writes: looks their ids up, journals them, and stores them. Writes to one card take
 * turns, so this instance never accepts two versions of an id that it could know of.
 */
public final class Intake {
  /** A large batch goes in parts, so that it holds up other writes to its cards only briefly. */
  private static final int PART_ROWS = 1000;

  /** Past this many, writes wait and then go together, which costs each of them less. */
  private static final int GROUPS_AT_ONCE = 8;

  private record Verdict(Outcome outcome, Recorded row) {}

  private final Failover failover;
  private final Journal journal;
  private final Courier courier;
  private final Packer packer;
  private final InstantSource clock;
  private final Combiner<Submission, Written>.Lane live;
  private final Combiner<Submission, Written>.Lane bulk;
  private final Combiner<Submission, Written>.Lane queueing;
  private final AtomicInteger underWay = new AtomicInteger();
  private volatile boolean closed;

  public Intake(
      Failover failover,
      Journal journal,
      Identity identity,
      HotTier hot,
      Packer packer,
      InstantSource clock) {
    this.failover = failover;
    this.journal = journal;
    this.courier = new Courier("live", identity, hot);
    this.packer = packer;
    this.clock = clock;
    Combiner<Submission, Written> turns = new Combiner<>();
    this.live = turns.lane(GROUPS_AT_ONCE, BULK_ROWS - 1, rows -> writePart(rows, false));
    this.bulk = turns.lane(GROUPS_AT_ONCE, 4 * PART_ROWS, rows -> writePart(rows, false));
    this.queueing = turns.lane(GROUPS_AT_ONCE, PART_ROWS, rows -> writePart(rows, true));
  }

  public void setClosed(boolean closed) {
    this.closed = closed;
  }

  public boolean isClosed() {
    return closed;
  }

  /** Whether nothing can enter the journal any more. */
  public boolean isStill() {
    return closed && underWay.get() == 0;
  }

  public List<Written> write(List<Submission> submissions, boolean queueOnly) {
    underWay.incrementAndGet();
    try {
      if (closed) {
        throw new Refusal(
            Refusal.Reason.DRAINING, "This instance is being drained and takes no writes.");
      }
      List<Integer> byCard =
          IntStream.range(0, submissions.size())
              .boxed()
              .sorted(Comparator.comparing(at -> submissions.get(at).transaction().card()))
              .toList();
      Written[] results = new Written[submissions.size()];
      for (List<Integer> part : Lists.partition(byCard, PART_ROWS)) {
        List<Written> written =
            writeInTurn(part.stream().map(submissions::get).toList(), queueOnly);
        for (int at = 0; at < part.size(); at++) {
          results[part.get(at)] = written.get(at);
        }
      }
      return Arrays.asList(results);
    } finally {
      underWay.decrementAndGet();
    }
  }

  private List<Written> writeInTurn(List<Submission> part, boolean queueOnly) {
    Set<String> cards = new HashSet<>();
    part.forEach(item -> cards.add(item.transaction().card()));
    return (queueOnly ? queueing : part.size() < BULK_ROWS ? live : bulk).run(part, cards);
  }

  private List<Written> writePart(List<Submission> part, boolean queueOnly) {
    Set<CardId> keys = new LinkedHashSet<>();
    part.forEach(item -> keys.add(item.transaction().key()));
    KnownVersions known = new KnownVersions();
    // The journal goes first: an entry may leave it once Cassandra has it.
    known.addRows(journal.ofIds(keys));
    Route asked =
        queueOnly ? null : onAnyRoute(route -> known.addAll(route.store().versions(keys)));

    Map<CardId, Recorded> accepted = new LinkedHashMap<>();
    List<Verdict> verdicts = new ArrayList<>(part.size());
    for (Submission item : part) {
      Verdict verdict = judge(item, known);
      verdicts.add(verdict);
      // A replay is written again: the first try may have left its id without its row or stamp.
      if (verdict.outcome() != Outcome.ID_REUSED) {
        accepted.put(item.transaction().key(), verdict.row());
      }
    }
    // A datacenter that awaits a repair may lack an id that has had its 201 from this instance.
    boolean checked = asked != null && !(asked.awaitsRepair() && asked.reach() == Reach.ONE);
    Route stored = accepted.isEmpty() ? null : store(List.copyOf(accepted.values()), checked);
    return verdicts.stream().map(verdict -> written(verdict, asked, stored)).toList();
  }

  private Verdict judge(Submission item, KnownVersions known) {
    Transaction transaction = item.transaction();
    Recorded row =
        new Recorded(
            transaction,
            Objects.requireNonNullElseGet(item.recordedAt(), clock::millis),
            Fingerprint.of(transaction));
    Version winner = known.winner(transaction.key());
    if (winner != null && winner.fingerprint() != row.fingerprint()) {
      return new Verdict(Outcome.ID_REUSED, row);
    }
    if (winner != null && (item.recordedAt() == null || winner.recordedAt() < row.recordedAt())) {
      row = row.withRecordedAt(winner.recordedAt());
    }
    known.add(transaction.key(), row.version());
    return new Verdict(winner == null ? Outcome.CREATED : Outcome.REPLAYED, row);
  }

  private static Written written(Verdict verdict, @Nullable Route asked, @Nullable Route stored) {
    boolean refused = verdict.outcome() == Outcome.ID_REUSED;
    Route route = refused ? asked : stored;
    return route == null
        ? new Written(
            refused ? Outcome.ID_REUSED : Outcome.QUEUED, verdict.row(), null, Mode.QUEUED)
        : new Written(verdict.outcome(), verdict.row(), route.datacenter(), route.mode());
  }

  /** Returns the route that took the rows, or null if they are only queued. */
  private @Nullable Route store(List<Recorded> rows, boolean tryCassandra) {
    try (Journal.Claim claim = journal.append(rows, !tryCassandra)) {
      if (!tryCassandra) {
        return null;
      }
      // In bulk, waiting for every datacenter costs less than writing twice.
      Route route = rows.size() >= BULK_ROWS ? storeEverywhere(claim.entries(), rows) : null;
      route = route != null ? route : onAnyRoute(any -> courier.deliver(any, rows));
      if (route == null) {
        journal.setQueued(claim.entries(), true);
      } else if (rows.size() >= BULK_ROWS) {
        Courier.group(rows).forEach((card, days) -> packer.packWhenQuiet(card, days.keySet()));
      }
      return route;
    } catch (UncheckedIOException e) {
      throw new Refusal(Refusal.Reason.QUEUE_FULL, "The queue's disk is full or failing.");
    }
  }

  private @Nullable Route storeEverywhere(List<Entry> entries, List<Recorded> rows) {
    Route route = failover.allResponsive() ? failover.everywhere().orElse(null) : null;
    if (route == null) {
      return null;
    }
    try {
      courier.deliver(route, rows);
      Map<CardId, List<Version>> versions =
          route.store().versions(Lists.transform(rows, row -> row.transaction().key()));
      // An id with a second version stays, for the drain to settle.
      journal.remove(
          entries.stream()
              .filter(
                  entry ->
                      versions.getOrDefault(entry.row().transaction().key(), List.of()).size() == 1)
              .toList());
      return route;
    } catch (StoreFailure e) {
      return null;
    }
  }

  /** Returns the route on which {@code work} succeeded, or null if it did on none. */
  private @Nullable Route onAnyRoute(Consumer<Route> work) {
    try {
      return failover.call(
          Deadline.NONE,
          route -> {
            work.accept(route);
            return route;
          });
    } catch (Refusal | StoreFailure.Rejected e) {
      return null;
    }
  }
}
