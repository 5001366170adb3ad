package io.cardtrail.service.history;

import io.cardtrail.service.domain.Days;
import io.cardtrail.service.domain.Order;
import io.cardtrail.service.domain.Position;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.failover.Failover;
import io.cardtrail.service.failover.Route;
import io.cardtrail.service.store.Chunk;
import io.cardtrail.service.store.RowRange;
import io.cardtrail.service.store.StampedDay;
import io.cardtrail.service.store.StoreFailure;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns days of the record into blocks, off the request path. A day is kept under its stamps only
 * if it was read after them, at a quorum of every datacenter that they name. Packers may race: any
 * block is true under the stamps that it carries.
 */
public final class Packer {
  /** A larger day is always read from the record, a piece at a time. */
  private static final int MAX_DAY_BYTES = 32 << 20;

  /** An import comes back to the same days, so they are packed once it pauses. */
  private static final long QUIET_MILLIS = 1000;

  /** A card in steady use would otherwise be packed again after each of its writes. */
  private static final long ROUND_MILLIS = 3000;

  private final Failover failover;
  private final HotTier hot;
  private final InstantSource clock;
  private final PackingQueue read = new PackingQueue();
  private final PackingQueue loaded = new PackingQueue();
  private final PackingQueue nextRound = new PackingQueue();
  private final Set<String> packedThisRound = ConcurrentHashMap.newKeySet();
  private long roundStartedAt;
  private volatile long lastLoadAt;

  public Packer(Failover failover, HotTier hot, InstantSource clock) {
    this.failover = failover;
    this.hot = hot;
    this.clock = clock;
  }

  /** A reader had to go to the record for these days. */
  void packSoon(String card, Collection<Integer> days) {
    (packedThisRound.contains(card) ? nextRound : read).add(card, days, Days.of(clock.millis()));
  }

  /** A bulk write changed these days. */
  public void packWhenQuiet(String card, Collection<Integer> days) {
    long now = clock.millis();
    lastLoadAt = now;
    loaded.add(card, days, Days.of(now));
  }

  public int pendingCards() {
    return read.cards() + nextRound.cards() + loaded.cards();
  }

  /** Packs some days of one card. Returns whether to go on at once. */
  public boolean step() {
    Route serving = failover.serving().orElse(null);
    if (serving == null) {
      return false;
    }
    long now = clock.millis();
    if (Math.abs(now - roundStartedAt) >= ROUND_MILLIS) {
      startRound(now);
    }
    boolean quiet = now - lastLoadAt >= QUIET_MILLIS;
    Optional<PackingQueue.Job> job =
        read.take(DayWalk.MAX_GROUP_DAYS)
            .or(() -> quiet ? loaded.take(DayWalk.MAX_GROUP_DAYS) : Optional.empty());
    if (job.isEmpty() || job.get().days().isEmpty()) {
      return job.isPresent();
    }
    try {
      packedThisRound.add(job.get().card());
      pack(serving, job.get().card(), job.get().days());
      return true;
    } catch (StoreFailure e) {
      // The next read of these days asks again.
      return false;
    }
  }

  private void startRound(long now) {
    roundStartedAt = now;
    packedThisRound.clear();
    for (int left = nextRound.cards(); left > 0; left--) {
      nextRound
          .take(Integer.MAX_VALUE)
          .ifPresent(job -> read.add(job.card(), job.days(), Days.of(now)));
    }
  }

  private void pack(Route serving, String card, List<Integer> wanted) {
    long ticket = hot.ticket();
    List<StampedDay> days =
        serving
            .store()
            .days(card, wanted.get(wanted.size() - 1), wanted.get(0), Order.DESC)
            .days()
            .stream()
            .filter(day -> wanted.contains(day.day()))
            .toList();
    boolean local = days.stream().allMatch(day -> day.stamps().nameOnly(serving.datacenter()));
    Route route =
        local || !failover.allResponsive()
            ? serving
            : failover
                .everywhere()
                .filter(
                    all ->
                        all.datacenter().equals(serving.datacenter())
                            && all.epoch() == serving.epoch())
                .orElse(serving);
    List<StampedDay> keepable =
        days.stream()
            .filter(day -> route.seesRowsOf(day.stamps()) || isWantedInMemory(route, card, day))
            .toList();
    if (keepable.isEmpty()) {
      return;
    }
    Map<Integer, List<Recorded>> shortDays =
        route
            .store()
            .shortDays(
                card, keepable.stream().map(StampedDay::day).toList(), DayWalk.SHORT_DAY_ROWS);
    Map<StampedDay, Day> together = new LinkedHashMap<>();
    for (StampedDay day : keepable) {
      List<Recorded> rows = shortDays.get(day.day());
      if (rows != null) {
        together.put(day, Day.of(day.day(), rows));
      }
    }
    keep(ticket, route, serving, card, together);
    for (StampedDay day : keepable) {
      Day rows = together.containsKey(day) ? null : readLongDay(route, card, day.day());
      if (rows != null) {
        keep(ticket, route, serving, card, Map.of(day, rows));
      }
    }
  }

  /** In an outage, a day that cannot be packed can still be hot. Readers keep only short ones. */
  private boolean isWantedInMemory(Route route, String card, StampedDay day) {
    return route.alone() && hot.isOn() && hot.day(route, card, day) == null;
  }

  private static @Nullable Day readLongDay(Route route, String card, int day) {
    DayBuilder builder = new DayBuilder(day, 0);
    Position after = Span.before(Days.startOf(day + 1));
    while (after != null) {
      RowRange.Rows piece =
          route.store().rows(new RowRange(card, day, Order.DESC, after, DayWalk.MAX_PIECE_ROWS));
      builder.addAll(piece.rows());
      if (builder.sizeBytes() > MAX_DAY_BYTES) {
        return null;
      }
      after = piece.resumeAfter();
    }
    return builder.build();
  }

  private void keep(
      long ticket, Route route, Route serving, String card, Map<StampedDay, Day> days) {
    // A datacenter that was wiped meanwhile has answered with empty days.
    if (days.isEmpty() || !serving.store().marker().equals(Optional.of(serving.marker()))) {
      return;
    }
    List<Chunk> chunks = new ArrayList<>();
    days.forEach(
        (day, rows) -> {
          if (route.seesRowsOf(day.stamps())) {
            chunks.addAll(Block.pack(card, rows, day.stamps()));
          }
          hot.keepFromRecord(ticket, route, card, rows, day.stamps());
        });
    serving.store().writeChunks(card, chunks);
  }
}
