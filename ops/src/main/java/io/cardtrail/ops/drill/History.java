package io.cardtrail.ops.drill;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Everything that happened in one drill. Any thread may add to it. */
final class History {
  /** One attempt to store a payment. {@code recordedAt} is null unless the answer showed it. */
  record Write(Payment payment, Exchange exchange, int status, @Nullable Long recordedAt) {
    boolean stored() {
      return status == 200 || status == 201;
    }

    boolean acknowledged() {
      return stored() || status == 202;
    }
  }

  /** An answered read of a whole card, or of one id in it. */
  record Read(String card, @Nullable String id, Exchange exchange, List<Row> rows) {}

  /** A datacenter's absence: from when the services had seen it until its return was begun. */
  record Absence(String datacenter, long seenNanos, long endedNanos) {}

  /** A time in which a region could not be expected to answer reads, or to answer at all. */
  record Excuse(String region, boolean readsOnly, long fromNanos, long toNanos) {
    boolean covers(Exchange exchange) {
      return exchange.region().equals(region)
          && (!readsOnly || exchange.kind().isRead())
          && exchange.endedNanos() >= fromNanos
          && exchange.sentNanos() <= toNanos;
    }
  }

  /** The start of a phase, which lasts until the next one starts. */
  record PhaseStart(Phase phase, long atNanos) {}

  /** Something that the drill did or saw. */
  record Step(long atNanos, String text) {}

  final Queue<Exchange> exchanges = new ConcurrentLinkedQueue<>();
  final Queue<Write> writes = new ConcurrentLinkedQueue<>();
  final Queue<Read> reads = new ConcurrentLinkedQueue<>();
  final Queue<Absence> absences = new ConcurrentLinkedQueue<>();
  final Queue<Excuse> excuses = new ConcurrentLinkedQueue<>();
  final Queue<PhaseStart> phases = new ConcurrentLinkedQueue<>();
  final Queue<Step> steps = new ConcurrentLinkedQueue<>();

  private final long originNanos = System.nanoTime();

  long nowNanos() {
    return System.nanoTime() - originNanos;
  }

  boolean excused(Exchange exchange) {
    return excuses.stream().anyMatch(excuse -> excuse.covers(exchange));
  }

  Phase phaseOf(Exchange exchange) {
    Phase current = Phase.WARM_UP;
    for (PhaseStart start : phases) {
      if (start.atNanos() <= exchange.dueNanos()) {
        current = start.phase();
      }
    }
    return current;
  }
}
