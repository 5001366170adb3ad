package io.cardtrail.service.http;

import com.google.common.util.concurrent.Uninterruptibles;
import io.cardtrail.service.domain.Deadline;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * Lets few reads of one card run at once. Until a large card is packed, each read of it scans the
 * record, and a crowd of them would take all the room for scans from the other cards.
 */
final class CardTurns {
  static final int MAX_RUNNING = 8;
  static final int MAX_RUNNING_OR_WAITING = 64;

  private static final Duration DEADLINE_POLL = Duration.ofMillis(10);

  private record Line(Semaphore turns, int length) {}

  private final Map<String, Line> lines = new ConcurrentHashMap<>();

  <T> T inTurn(String card, Deadline deadline, Supplier<T> read) {
    Line line =
        lines.compute(
            card,
            (key, old) ->
                old == null
                    ? new Line(new Semaphore(MAX_RUNNING), 1)
                    : new Line(old.turns(), old.length() + 1));
    try {
      if (line.length() > MAX_RUNNING_OR_WAITING) {
        throw new Problem(ErrorCode.OVERLOADED, "Too many reads of this card are under way");
      }
      while (!Uninterruptibles.tryAcquireUninterruptibly(line.turns(), DEADLINE_POLL)) {
        Call.check(deadline);
      }
      try {
        return read.get();
      } finally {
        line.turns().release();
      }
    } finally {
      lines.computeIfPresent(
          card, (key, old) -> old.length() == 1 ? null : new Line(old.turns(), old.length() - 1));
    }
  }
}
