package io.cardtrail.service.features;

import com.google.common.collect.Lists;
import io.cardtrail.service.domain.Position;
import io.cardtrail.service.domain.Recorded;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One day of one card, or a piece of a long one, reduced to what the features need. A window that
 * holds the whole day costs its summary, not its rows. Immutable.
 */
public final class DayFacts {
  private static final DayFacts EMPTY = new DayFacts(List.of());

  /** Newest first. */
  private final Segment[] segments;

  private final Tally.Summary summary;
  private final long newest;
  private final long oldest;
  private final long lastRecordedAt;

  private DayFacts(List<Segment> newestFirst) {
    segments = newestFirst.toArray(Segment[]::new);
    summary = segments.length == 1 ? segments[0].summary() : merge(newestFirst);
    newest = segments.length == 0 ? Long.MIN_VALUE : segments[0].newest();
    oldest = segments.length == 0 ? Long.MAX_VALUE : segments[segments.length - 1].oldest();
    long lastRecorded = Long.MIN_VALUE;
    for (Segment segment : segments) {
      lastRecorded = Math.max(lastRecorded, segment.lastRecordedAt());
    }
    lastRecordedAt = lastRecorded;
  }

  /** Takes the rows that count on one day, by falling time and id. There may be none. */
  public static DayFacts of(List<Recorded> newestFirst) {
    List<Fact> rows = new ArrayList<>(newestFirst.size());
    for (Recorded row : newestFirst) {
      rows.add(Fact.of(row.transaction(), row.recordedAt()));
    }
    return EMPTY.replace(0, 0, rows);
  }

  /** This day with a row that it lacks. */
  public DayFacts with(Recorded row) {
    return with(Fact.of(row.transaction(), row.recordedAt()));
  }

  /** About how much of the heap this holds. */
  public long weightBytes() {
    long bytes = segments.length == 1 ? 72 : 72 + summary.weightBytes();
    for (Segment segment : segments) {
      bytes += segment.weightBytes();
    }
    return bytes;
  }

  static DayFacts empty() {
    return EMPTY;
  }

  boolean reachesBackPast(Position position) {
    return segments.length > 0
        && segments[segments.length - 1].oldestPosition().compareTo(position) < 0;
  }

  DayFacts with(Fact row) {
    if (segments.length == 0) {
      return replace(0, 0, List.of(row));
    }
    int target = 0;
    while (target < segments.length - 1
        && segments[target].oldestPosition().compareTo(row.position()) > 0) {
      target++;
    }
    List<Fact> rows = segments[target].rows();
    int place = 0;
    while (place < rows.size() && rows.get(place).position().compareTo(row.position()) > 0) {
      place++;
    }
    rows.add(place, row);
    return replace(target, target + 1, rows);
  }

  DayFacts without(String id) {
    for (int i = 0; i < segments.length; i++) {
      int found = segments[i].indexOf(id);
      if (found >= 0) {
        List<Fact> rows = segments[i].rows();
        rows.remove(found);
        return replace(i, i + 1, rows);
      }
    }
    return this;
  }

  void addTo(Tally tally, Span span) {
    if (span.holds(oldest, newest, lastRecordedAt)) {
      tally.add(summary);
    } else if (!span.misses(oldest, newest)) {
      for (Segment segment : segments) {
        segment.addTo(tally, span);
      }
    }
  }

  Route route(Span span) {
    Route route = Route.EMPTY;
    if (!span.misses(oldest, newest)) {
      for (Segment segment : segments) {
        route = route.after(segment.route(span));
      }
    }
    return route;
  }

  /** Puts rows in the place of some segments. Even parts leave each of them room to grow. */
  private DayFacts replace(int from, int to, List<Fact> rows) {
    List<Segment> old = Arrays.asList(segments);
    List<Segment> changed = new ArrayList<>(old.subList(0, from));
    if (!rows.isEmpty()) {
      int parts = (rows.size() - 1) / Segment.MAX_ROWS + 1;
      for (List<Fact> part : Lists.partition(rows, (rows.size() - 1) / parts + 1)) {
        changed.add(new Segment(part));
      }
    }
    changed.addAll(old.subList(to, segments.length));
    return new DayFacts(changed);
  }

  private static Tally.Summary merge(List<Segment> segments) {
    Tally tally = new Tally();
    for (Segment segment : segments) {
      tally.add(segment.summary());
    }
    return tally.finish();
  }
}
