package io.cardtrail.service.history;

import com.google.common.util.concurrent.Uninterruptibles;
import io.cardtrail.service.domain.Deadline;
import io.cardtrail.service.domain.Refusal;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * Bounds the rows that reads ask of the record at once. A crowd of reads of unpacked days would
 * otherwise keep Cassandra from answering anything, and pass for the loss of the datacenter.
 */
final class RecordScans {
  /** Twelve whole windows, or 384 single days. */
  static final int MAX_ROWS = 12 * DayWalk.MAX_GROUP_DAYS * DayWalk.SHORT_DAY_ROWS;

  private final Semaphore rows = new Semaphore(MAX_ROWS, /* fair= */ true);
  private final Duration maxWait;

  RecordScans(Duration maxWait) {
    this.maxWait = maxWait;
  }

  <T> T run(int mostRows, Deadline deadline, Supplier<T> scan) {
    Duration wait = Duration.ofNanos(Math.min(maxWait.toNanos(), deadline.nanosLeft()));
    if (!Uninterruptibles.tryAcquireUninterruptibly(rows, mostRows, wait)) {
      if (deadline.hasPassed()) {
        throw new Refusal(
            Refusal.Reason.DEADLINE_PASSED, "The deadline passed while waiting for other reads.");
      }
      throw new Refusal(
          Refusal.Reason.OVERLOADED,
          "Too many reads of days that are not yet packed are under way.");
    }
    try {
      return scan.get();
    } finally {
      rows.release(mostRows);
    }
  }
}
