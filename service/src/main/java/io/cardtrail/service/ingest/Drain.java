package io.cardtrail.service.ingest;

import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.failover.Failover;
import io.cardtrail.service.failover.Route;
import io.cardtrail.service.history.HotTier;
import io.cardtrail.service.history.Overlay;
import io.cardtrail.service.journal.Backlog;
import io.cardtrail.service.journal.Entry;
import io.cardtrail.service.journal.Journal;
import io.cardtrail.service.store.StoreFailure;
import java.time.InstantSource;
import java.util.List;

/**
 * Empties the journal. An entry leaves once it has been written again at a quorum of every
 * datacenter, and its id has been read back there to find a conflict. While a datacenter is away,
 * entries go to the other and stay, until the journal needs their room.
 */
public final class Drain {
  private static final int BATCH_ENTRIES = 1000;

  private static final int SMALL_BATCH_ENTRIES = 32;
  private static final long CATCH_UP_MILLIS = 1000;

  /** Entries wait this long, so that they share their operations. */
  private static final long LINGER_MILLIS = 1000;

  /** Only entries this old suggest an outage, in which it pays to write to one datacenter. */
  private static final long OUTAGE_MILLIS = 5000;

  private static final long RETRY_MILLIS = 1000;
  private static final double EVICT_ABOVE = 0.8;

  private final Failover failover;
  private final Journal journal;
  private final Overlay overlay;
  private final RollCall rollCall;
  private final Courier courier;
  private final InstantSource clock;
  private long tryEverywhereAt;
  private long caughtUpAt;
  private long steppedAt;

  public Drain(
      Failover failover,
      Journal journal,
      Identity identity,
      HotTier hot,
      Overlay overlay,
      RollCall rollCall,
      InstantSource clock) {
    this.failover = failover;
    this.journal = journal;
    this.overlay = overlay;
    this.rollCall = rollCall;
    this.courier = new Courier("drain", identity, hot);
    this.clock = clock;
  }

  /** Sends one batch, if one is due. Returns whether more is due at once. */
  public synchronized boolean step() {
    long now = clock.millis();
    long stepMillis = Math.min(CATCH_UP_MILLIS, Math.abs(now - steppedAt));
    steppedAt = now;
    Backlog backlog = journal.backlog();
    if (backlog.entries() == 0) {
      return false;
    }
    // A clock that was set back must not hold entries up.
    long ageMillis = Math.abs(now - backlog.oldestAt());
    boolean retryDue = now >= tryEverywhereAt || tryEverywhereAt - now > RETRY_MILLIS;
    Route everywhere =
        retryDue && failover.allResponsive() ? failover.everywhere().orElse(null) : null;
    if (everywhere != null) {
      try {
        return toEverywhere(
            everywhere,
            ageMillis >= LINGER_MILLIS || backlog.entries() >= BATCH_ENTRIES,
            batchSize(backlog.entries(), ageMillis, stepMillis));
      } catch (StoreFailure.Unavailable e) {
        tryEverywhereAt = clock.millis() + RETRY_MILLIS;
      }
    }
    try {
      boolean crowded = backlog.bytes() > EVICT_ABOVE * backlog.maxBytes();
      return failover
          .serving()
          .map(route -> toOne(route, ageMillis >= OUTAGE_MILLIS, crowded))
          .orElse(false);
    } catch (StoreFailure.Unavailable e) {
      return false;
    }
  }

  /**
   * Full batches cost least, so heavy traffic gets them. But each is a burst that requests queue
   * behind, so other backlogs go in batches just large enough to catch up soon at the present pace.
   */
  private static int batchSize(long entries, long ageMillis, long stepMillis) {
    if (entries >= BATCH_ENTRIES && ageMillis < OUTAGE_MILLIS) {
      return BATCH_ENTRIES;
    }
    return (int)
        Longs.constrainToRange(
            entries * stepMillis / CATCH_UP_MILLIS, SMALL_BATCH_ENTRIES, BATCH_ENTRIES);
  }

  private boolean toEverywhere(Route route, boolean due, int limit) {
    List<Entry> queued = journal.oldestQueued(BATCH_ENTRIES);
    sendAndRemove(route, queued);
    List<Entry> oldest = due ? journal.oldest(0, limit) : List.of();
    sendAndRemove(route, oldest);
    return queued.size() == BATCH_ENTRIES || oldest.size() == limit;
  }

  private void sendAndRemove(Route route, List<Entry> entries) {
    if (!entries.isEmpty()) {
      send(route, entries);
      journal.remove(entries);
    }
  }

  private boolean toOne(Route route, boolean outage, boolean crowded) {
    List<Entry> queued = journal.oldestQueued(BATCH_ENTRIES);
    if (!queued.isEmpty()) {
      send(route, queued);
      journal.setQueued(queued, false);
    }
    long now = clock.millis();
    boolean lingered = Math.abs(now - caughtUpAt) >= LINGER_MILLIS;
    List<Entry> next =
        (outage && lingered) || crowded
            ? journal.oldest(overlay.deliveredThrough(route), BATCH_ENTRIES)
            : List.of();
    if (!next.isEmpty()) {
      send(route, next);
      overlay.setDeliveredThrough(route, next.get(next.size() - 1).sequence());
      if (next.size() < BATCH_ENTRIES) {
        caughtUpAt = now;
      }
    }
    boolean evicted = outage && crowded && evict(route);
    return evicted || queued.size() == BATCH_ENTRIES || next.size() == BATCH_ENTRIES;
  }

  private boolean evict(Route route) {
    long delivered = overlay.deliveredThrough(route);
    List<Entry> stored =
        journal.oldest(0, BATCH_ENTRIES).stream()
            .filter(entry -> entry.sequence() <= delivered)
            .toList();
    if (stored.isEmpty()) {
      return false;
    }
    rollCall.noteEviction(route);
    journal.remove(stored);
    return true;
  }

  /** Halves a batch that Cassandra rejects, until the entries at fault are alone. */
  private void send(Route route, List<Entry> entries) {
    try {
      List<Recorded> rows = Lists.transform(entries, Entry::row);
      courier.deliver(route, rows);
      route
          .store()
          .versions(Lists.transform(rows, row -> row.transaction().key()))
          .forEach(
              (key, versions) -> {
                if (versions.size() > 1) {
                  courier.settle(route, key, versions);
                }
              });
    } catch (StoreFailure.Rejected e) {
      if (entries.size() == 1) {
        journal.bury(entries.get(0), String.valueOf(e.getMessage()));
      } else {
        Lists.partition(entries, (entries.size() + 1) / 2).forEach(half -> send(route, half));
      }
    }
  }
}
