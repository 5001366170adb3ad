package io.cardtrail.service.history;

import io.cardtrail.service.domain.Days;
import io.cardtrail.service.domain.Deadline;
import io.cardtrail.service.domain.Order;
import io.cardtrail.service.domain.Position;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.failover.Route;
import io.cardtrail.service.store.Chunk;
import io.cardtrail.service.store.Head;
import io.cardtrail.service.store.RowRange;
import io.cardtrail.service.store.StampedDay;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * One read of a span. Each day comes from the hot tier, else from its block, else from the record,
 * and no more is fetched at a time than a bounded group of days.
 */
final class DayWalk {
  /** Days that are fetched together. A 30-day window touches 31. */
  static final int MAX_GROUP_DAYS = 32;

  /** Days shorter than this are read from the record whole, many in one query. */
  static final int SHORT_DAY_ROWS = 256;

  static final int MAX_PIECE_ROWS = 4096;

  private static final int MAX_CHUNKS = Block.MAX_CHUNKS + 8;

  /** What all reads share. */
  record Shared(HotTier hot, Packer packer, RecordScans scans, HistoryMetrics metrics) {}

  private final HotTier hot;
  private final Packer packer;
  private final RecordScans scans;
  private final HistoryMetrics metrics;
  private final Route route;
  private final Span span;
  private final String card;
  private final DaySink sink;
  private final ReadMemory.Account memory;
  private final Deadline deadline;
  private final long ticket;
  private int groupDays;

  DayWalk(
      Shared shared,
      Route route,
      Span span,
      DaySink sink,
      ReadMemory.Account memory,
      Deadline deadline) {
    this.hot = shared.hot();
    this.packer = shared.packer();
    this.scans = shared.scans();
    this.metrics = shared.metrics();
    this.route = route;
    this.span = span;
    this.card = span.card();
    this.sink = sink;
    this.memory = memory;
    this.deadline = deadline;
    this.ticket = hot.ticket();
    this.groupDays = Math.min(MAX_GROUP_DAYS, 1 + span.wantedRows() / 2);
  }

  void run(int today) {
    int first = span.firstDay();
    int last = span.lastDay();
    // Ranges that end about now differ at each request. One directory serves them all.
    Directory directory = firstDirectory(first, last >= today - 1 ? Days.LAST : last);
    while (walk(directory.between(first, last, span.order()))) {
      if (span.order() == Order.DESC) {
        last = directory.first() - 1;
      } else {
        first = directory.last() + 1;
      }
      if (first > last) {
        return;
      }
      directory = readDirectory(first, last, List.of());
    }
  }

  /** Heads are cheaper than days to read, but cost a round trip more when they have changed. */
  private Directory firstDirectory(int first, int last) {
    if (!hot.isOn() || !route.isLocal() || route.awaitsRepair()) {
      return readDirectory(first, last, List.of());
    }
    Directory known = hot.directory(route, card);
    List<Head> heads = known == null ? List.of() : route.store().heads(card);
    if (known != null && known.isCurrent(heads) && suits(known)) {
      return known;
    }
    Directory fresh = readDirectory(first, last, heads);
    if (heads.stream().allMatch(fresh::reflects)) {
      hot.keep(ticket, route, card, fresh);
    }
    return fresh;
  }

  private boolean suits(Directory directory) {
    return directory.cutShort()
        ? directory.spans(Days.of(span.start().occurredAt()))
        : directory.spans(span.firstDay()) && directory.spans(span.lastDay());
  }

  private Directory readDirectory(int first, int last, List<Head> heads) {
    return Directory.of(
        first, last, span.order(), route.store().days(card, first, last, span.order()), heads);
  }

  /** Returns whether the sink wants more, as do the methods below. */
  private boolean walk(List<StampedDay> days) {
    List<StampedDay> cold = new ArrayList<>();
    for (StampedDay day : days) {
      Day rows = hot.day(route, card, day);
      if (rows == null) {
        cold.add(day);
        if (cold.size() == groupDays && !walkCold(cold)) {
          return false;
        }
      } else {
        metrics.hits().inc();
        if (!walkCold(cold) || !passOn(rows)) {
          return false;
        }
      }
    }
    return walkCold(cold);
  }

  /** Takes days from the front of {@code cold} until it is empty. */
  private boolean walkCold(List<StampedDay> cold) {
    while (!cold.isEmpty()) {
      int one = cold.get(0).day();
      int other = cold.get(cold.size() - 1).day();
      // A day that has changed since it was kept has seldom been packed since.
      boolean changed =
          cold.stream().allMatch(day -> hot.hasShortDay(card, day.day(), SHORT_DAY_ROWS));
      List<Chunk> chunks =
          changed
              ? List.of()
              : route
                  .store()
                  .chunks(
                      card, Math.min(one, other), Math.max(one, other), span.order(), MAX_CHUNKS);
      chunks.forEach(chunk -> memory.add(chunk.data().remaining()));
      List<StampedDay> group =
          cold.subList(
              0, chunks.size() < MAX_CHUNKS ? cold.size() : daysFetchedWhole(cold, chunks));
      if (!walkGroup(group, currentBlocks(group, chunks))) {
        return false;
      }
      group.clear();
      groupDays = Math.min(MAX_GROUP_DAYS, groupDays * 2);
    }
    return true;
  }

  private int daysFetchedWhole(List<StampedDay> cold, List<Chunk> chunks) {
    Position cut = span.endOf(chunks.get(chunks.size() - 1).day());
    return Math.max(
        1, (int) cold.stream().filter(day -> !span.reaches(cut, span.endOf(day.day()))).count());
  }

  private Map<Integer, Block> currentBlocks(List<StampedDay> group, List<Chunk> chunks) {
    Map<Integer, List<Chunk>> byDay = new HashMap<>();
    chunks.forEach(
        chunk -> byDay.computeIfAbsent(chunk.day(), day -> new ArrayList<>(1)).add(chunk));
    Map<Integer, Block> blocks = new HashMap<>();
    for (StampedDay day : group) {
      List<Chunk> stored = byDay.get(day.day());
      if (stored != null) {
        Block block = Block.open(card, stored).orElse(null);
        if (block == null) {
          metrics.corruptBlocks().inc();
        } else if (block.stamps().covers(day.stamps())) {
          blocks.put(day.day(), block);
        }
      }
    }
    return blocks;
  }

  private boolean walkGroup(List<StampedDay> group, Map<Integer, Block> blocks) {
    List<Integer> unpacked =
        group.stream().map(StampedDay::day).filter(day -> !blocks.containsKey(day)).toList();
    Map<Integer, List<Recorded>> shortDays = Map.of();
    if (!unpacked.isEmpty()) {
      packer.packSoon(card, unpacked);
      shortDays =
          scans.run(
              unpacked.size() * SHORT_DAY_ROWS,
              deadline,
              () -> route.store().shortDays(card, unpacked, SHORT_DAY_ROWS));
    }
    for (StampedDay day : group) {
      Block block = blocks.get(day.day());
      List<Recorded> recorded = shortDays.get(day.day());
      if (block == null && recorded == null) {
        if (!walkLongDay(day)) {
          return false;
        }
        continue;
      }
      metrics.misses().inc();
      Day rows =
          block != null ? block.unpack() : Day.of(day.day(), Objects.requireNonNull(recorded));
      if (block != null) {
        hot.keep(ticket, route, card, rows, block.stamps());
      } else {
        hot.keepFromRecord(ticket, route, card, rows, day.stamps());
      }
      memory.add(rows.bytes().length);
      if (!passOn(rows)) {
        return false;
      }
    }
    return true;
  }

  private boolean walkLongDay(StampedDay stamped) {
    // The days before took long enough for the packer or another reader to have got here.
    Day kept = hot.day(route, card, stamped);
    if (kept != null) {
      metrics.hits().inc();
      return passOn(kept);
    }
    metrics.misses().inc();
    int day = stamped.day();
    Position after = span.start();
    int limit = Math.min(MAX_PIECE_ROWS, Math.max(SHORT_DAY_ROWS, span.wantedRows() + 1));
    while (true) {
      RowRange range = new RowRange(card, day, span.order(), after, limit);
      RowRange.Rows piece = scans.run(limit, deadline, () -> route.store().rows(range));
      Day rows = Day.of(day, piece.rows());
      memory.add(rows.bytes().length);
      Position resume = piece.resumeAfter();
      if (resume == null) {
        boolean whole = Days.of(after.occurredAt()) != day;
        if (whole) {
          hot.keepFromRecord(ticket, route, card, rows, stamped.stamps());
        }
        return passOn(rows);
      }
      if (!sink.accept(rows, resume) || !span.goesPast(resume)) {
        return false;
      }
      after = resume;
      limit = MAX_PIECE_ROWS;
    }
  }

  private boolean passOn(Day rows) {
    return sink.accept(rows, span.endOf(rows.day()));
  }
}
