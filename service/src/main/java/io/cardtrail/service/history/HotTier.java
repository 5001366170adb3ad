package io.cardtrail.service.history;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.primitives.Ints;
import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Position;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Version;
import io.cardtrail.service.failover.Route;
import io.cardtrail.service.store.Head;
import io.cardtrail.service.store.StampedDay;
import io.cardtrail.service.store.Stamps;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * Days and directories in memory, bounded in bytes. Nothing here is served before Cassandra's
 * stamps have confirmed it.
 *
 * <p>This instance's own writes are folded in under their new stamp. That is sound only if the
 * entry has all of the writer's earlier rows, which three rules ensure. A write is folded both
 * before and after its stamp is stored. It is folded only into entries that were read from the
 * datacenter that it went through. And a reader takes a {@link #ticket} before it reads, and can
 * keep nothing that was written to since.
 */
public final class HotTier {
  private static final int DIRECTORY = -1;
  private static final int SLOTS = 1 << 16;
  private static final int ENTRY_BYTES = 350;

  private record Key(String card, int day) {}

  private sealed interface Kept {
    /** The datacenter that it was read from. */
    String source();

    long generation();

    default boolean isFrom(Route route) {
      return source().equals(route.datacenter()) && generation() == route.generation();
    }
  }

  /**
   * A day under its stamps.
   *
   * @param whole false if rows that another datacenter stamped may not have reached the source
   */
  private record KeptDay(Day rows, Stamps stamps, String source, long generation, boolean whole)
      implements Kept {
    boolean serves(Route route) {
      return whole ? generation == route.generation() : route.alone() && isFrom(route);
    }
  }

  /** Replication reorders writes, so heads vouch for a directory only where both were read. */
  private record KeptDirectory(Directory directory, String source, long generation)
      implements Kept {}

  private final long maxBytes;
  private final Cache<Key, Kept> cache;
  private final AtomicLong changes = new AtomicLong();

  /** The latest change to any key that hashes to a slot. A collision only costs a later read. */
  private final AtomicLongArray changedAt = new AtomicLongArray(SLOTS);

  public HotTier(long maxBytes) {
    this.maxBytes = maxBytes;
    this.cache =
        Caffeine.newBuilder()
            .maximumWeight(maxBytes)
            .weigher(HotTier::weigh)
            .executor(Runnable::run)
            .build();
  }

  private static int weigh(Key key, Kept kept) {
    long bytes =
        kept instanceof KeptDay day
            ? day.rows().weightBytes()
            : ((KeptDirectory) kept).directory().weightBytes();
    return Ints.saturatedCast(ENTRY_BYTES + bytes);
  }

  boolean isOn() {
    return maxBytes > 0;
  }

  public long sizeBytes() {
    return cache.policy().eviction().orElseThrow().weightedSize().orElse(0);
  }

  long ticket() {
    return changes.get();
  }

  @Nullable Day day(Route route, String card, StampedDay wanted) {
    Key key = new Key(card, wanted.day());
    if (!(cache.getIfPresent(key) instanceof KeptDay kept)) {
      return null;
    }
    if (!kept.whole() && !route.alone()) {
      // Its outage is over. A later one must not bring it back.
      cache.asMap().remove(key, kept);
    }
    return kept.serves(route) && kept.stamps().covers(wanted.stamps()) ? kept.rows() : null;
  }

  /**
   * One version's row. It needs no stamps: Cassandra has named its content, which never changes.
   */
  public Optional<Recorded> row(CardId key, Version version) {
    return cache.getIfPresent(new Key(key.card(), version.day())) instanceof KeptDay kept
        ? kept.rows().find(new Position(version.occurredAt(), key.id()), version.fingerprint())
        : Optional.empty();
  }

  /** Whether some version of this day is kept, with fewer than this many rows. */
  boolean hasShortDay(String card, int day, int rows) {
    return cache.policy().getIfPresentQuietly(new Key(card, day)) instanceof KeptDay kept
        && kept.rows().size() < rows;
  }

  @Nullable Directory directory(Route route, String card) {
    return cache.getIfPresent(new Key(card, DIRECTORY)) instanceof KeptDirectory kept
            && kept.isFrom(route)
        ? kept.directory()
        : null;
  }

  /** Keeps a day that has all the rows of its stamps. */
  void keep(long ticket, Route route, String card, Day rows, Stamps stamps) {
    keep(ticket, route, card, rows, stamps, /* whole= */ true);
  }

  /**
   * Keeps a day that was read from the record, if it can. While a datacenter is away, the days that
   * it stamped cannot be packed, and every active card has one. They are kept for the outage alone:
   * a row that they lack is still in a journal, and will come under a new stamp.
   */
  void keepFromRecord(long ticket, Route route, String card, Day rows, Stamps stamps) {
    boolean whole = route.seesRowsOf(stamps);
    if (whole || route.alone()) {
      keep(ticket, route, card, rows, stamps, whole);
    }
  }

  private void keep(long ticket, Route route, String card, Day rows, Stamps stamps, boolean whole) {
    keep(
        ticket,
        new Key(card, rows.day()),
        new KeptDay(rows, stamps, route.datacenter(), route.generation(), whole));
  }

  void keep(long ticket, Route route, String card, Directory directory) {
    keep(
        ticket,
        new Key(card, DIRECTORY),
        new KeptDirectory(directory, route.datacenter(), route.generation()));
  }

  private void keep(long ticket, Key key, Kept fresh) {
    if (isOn()) {
      cache.asMap().compute(key, (same, old) -> changedAt.get(slot(key)) > ticket ? old : fresh);
    }
  }

  /** Counts a day's bytes again, after it has grown its facts. */
  void reweigh(String card, int day) {
    cache.asMap().computeIfPresent(new Key(card, day), (key, kept) -> kept);
  }

  /** Adds rows that {@code route} has acknowledged, and that get the stamp of {@code head}. */
  public void fold(Route route, String card, Head head, Map<Integer, List<Recorded>> rowsByDay) {
    if (!isOn()) {
      return;
    }
    // Days go first: a reader with the new directory and an old day would go to the record.
    rowsByDay.forEach(
        (day, rows) ->
            cache
                .asMap()
                .compute(changed(card, day), (key, old) -> folded(route, key, old, head, rows)));
    cache
        .asMap()
        .compute(
            changed(card, DIRECTORY),
            (key, old) ->
                old instanceof KeptDirectory kept && kept.isFrom(route)
                    ? new KeptDirectory(
                        kept.directory().with(head, rowsByDay.keySet()),
                        kept.source(),
                        kept.generation())
                    : unfolded(route, old));
  }

  /**
   * An entry from the other datacenter can stay: no fold raises this writer's stamp in it. One of
   * another generation must go, or this writer's next fold would vouch for the rows that it missed.
   */
  private static @Nullable Kept unfolded(Route route, @Nullable Kept old) {
    return old == null || old.source().equals(route.datacenter()) ? null : old;
  }

  private @Nullable Kept folded(
      Route route, Key key, @Nullable Kept old, Head head, List<Recorded> rows) {
    String source = route.datacenter();
    if (old instanceof KeptDay kept) {
      return kept.isFrom(route)
          ? new KeptDay(
              kept.rows().with(rows),
              kept.stamps().with(head.writer(), head.stamp()),
              source,
              kept.generation(),
              kept.whole())
          : unfolded(route, old);
    }
    boolean firstOfDay =
        cache.policy().getIfPresentQuietly(new Key(key.card(), DIRECTORY))
                instanceof KeptDirectory kept
            && kept.isFrom(route)
            && kept.directory().lacks(key.day());
    return firstOfDay
        ? new KeptDay(
            Day.of(key.day(), rows),
            Stamps.NONE.with(head.writer(), head.stamp()),
            source,
            route.generation(),
            /* whole= */ true)
        : null;
  }

  /** Drops days that changed in a way that cannot be folded. Call it wherever a fold would be. */
  public void forget(String card, Set<Integer> days) {
    cache.asMap().compute(changed(card, DIRECTORY), (key, old) -> null);
    days.forEach(day -> cache.asMap().compute(changed(card, day), (key, old) -> null));
  }

  /** Callers go on with {@code compute}, which alone waits for a {@code keep} that is under way. */
  private Key changed(String card, int day) {
    Key key = new Key(card, day);
    changedAt.accumulateAndGet(slot(key), changes.incrementAndGet(), Math::max);
    return key;
  }

  private static int slot(Key key) {
    return (key.card().hashCode() * 40_503 + key.day()) & (SLOTS - 1);
  }
}
