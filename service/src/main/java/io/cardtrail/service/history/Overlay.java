package io.cardtrail.service.history;

import io.cardtrail.service.domain.Order;
import io.cardtrail.service.domain.Position;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.failover.Route;
import io.cardtrail.service.journal.Journal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Lays this instance's journal over what Cassandra answers, so that no read outruns a write. */
public final class Overlay {
  private record Mark(long epoch, long sequence) {}

  private final Journal journal;
  private final Map<String, Mark> delivered = new ConcurrentHashMap<>();

  public Overlay(Journal journal) {
    this.journal = journal;
  }

  /** The route's datacenter has every entry up to this sequence, so its readers can skip them. */
  public long deliveredThrough(Route route) {
    Mark mark = delivered.get(route.datacenter());
    return mark != null && mark.epoch() == route.epoch() ? mark.sequence() : 0;
  }

  public void setDeliveredThrough(Route route, long sequence) {
    delivered.put(route.datacenter(), new Mark(route.epoch(), sequence));
  }

  /** Runs {@code walk}, after taking the snapshot: an entry may leave once Cassandra has it. */
  void over(Route route, Span span, DaySink sink, Consumer<DaySink> walk) {
    List<Recorded> pending =
        journal.ofCard(
            span.card(),
            deliveredThrough(route),
            span.oldest().occurredAt(),
            span.newest().occurredAt());
    if (pending.isEmpty()) {
      walk.accept(sink);
      return;
    }
    Merge merge = new Merge(span, pending, sink);
    walk.accept(merge);
    merge.finish();
  }

  private static final class Merge implements DaySink {
    private final Span span;
    private final Deque<Recorded> pending;
    private final DaySink sink;
    private boolean wanted = true;

    Merge(Span span, List<Recorded> rows, DaySink sink) {
      List<Recorded> sorted = new ArrayList<>(rows);
      sorted.sort(span.order() == Order.DESC ? Day.ORDER : Day.ORDER.reversed());
      this.span = span;
      this.pending = new ArrayDeque<>(sorted);
      this.sink = sink;
    }

    @Override
    public boolean accept(Day rows, Position through) {
      while (wanted && hasPendingThrough(through) && nextDay() != rows.day()) {
        passOnPendingDay();
      }
      wanted = wanted && sink.accept(rows.with(take(through)), through);
      return wanted;
    }

    void finish() {
      while (wanted && !pending.isEmpty()) {
        passOnPendingDay();
      }
    }

    private void passOnPendingDay() {
      int day = nextDay();
      wanted = sink.accept(Day.of(day, take(span.endOf(day))), span.endOf(day));
    }

    private int nextDay() {
      return pending.getFirst().transaction().day();
    }

    private boolean hasPendingThrough(Position through) {
      return !pending.isEmpty()
          && span.reaches(pending.getFirst().transaction().position(), through);
    }

    private List<Recorded> take(Position through) {
      List<Recorded> taken = new ArrayList<>();
      while (hasPendingThrough(through)) {
        taken.add(pending.removeFirst());
      }
      return taken;
    }
  }
}
