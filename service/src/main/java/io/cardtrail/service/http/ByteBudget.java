package io.cardtrail.service.http;

import com.google.common.collect.Iterables;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;

/**
 * Bounds the memory of large bodies in transit. A slow client may keep its share while there is
 * room. When there is none, the oldest slow ones are cut off, so they cannot shut others out. Safe
 * for any number of threads.
 */
final class ByteBudget {
  /** A transfer that has lasted longer is slow. */
  static final Duration PATIENCE = Duration.ofSeconds(3);

  /** Bodies over a 64th of the budget leave its last 8th to ordinary ones. */
  private static final int HUGE_PART = 64;

  private static final int RESERVED_PART = 8;

  private final long capacity;
  private final LongSupplier nanoTime;
  private final Set<Share> waitingOnClients = new LinkedHashSet<>();
  private long used;

  ByteBudget(long capacity, LongSupplier nanoTime) {
    this.capacity = capacity;
    this.nanoTime = nanoTime;
  }

  /**
   * Takes a share, or throws a 429. A body larger than the whole budget may travel alone.
   *
   * @param cutOff ends the transfer, and is called from any thread
   */
  Share take(long bytes, Runnable cutOff) {
    List<Share> evicted = new ArrayList<>();
    try {
      return take(new Share(Math.min(bytes, capacity), cutOff), evicted);
    } finally {
      evicted.forEach(share -> share.cutOff.run());
    }
  }

  private synchronized Share take(Share share, List<Share> evicted) {
    long limit =
        share.bytes > capacity / HUGE_PART ? capacity - capacity / RESERVED_PART : capacity;
    while (used > 0 && used + share.bytes > limit) {
      Share oldest = Iterables.getFirst(waitingOnClients, null);
      if (oldest == null || share.sinceNanos - oldest.sinceNanos < PATIENCE.toNanos()) {
        throw new Problem(ErrorCode.OVERLOADED, "Too many large bodies are in transit");
      }
      oldest.release();
      evicted.add(oldest);
    }
    used += share.bytes;
    waitingOnClients.add(share);
    return share;
  }

  synchronized long usedBytes() {
    return used;
  }

  /** One body's part of the budget. */
  final class Share {
    private final long sinceNanos = nanoTime.getAsLong();
    private final Runnable cutOff;
    private long bytes;

    private Share(long bytes, Runnable cutOff) {
      this.bytes = bytes;
      this.cutOff = cutOff;
    }

    /** The client has done its part, so it is no longer to blame for the time that passes. */
    void arrived() {
      synchronized (ByteBudget.this) {
        waitingOnClients.remove(this);
      }
    }

    /** Harmless to repeat. */
    void release() {
      synchronized (ByteBudget.this) {
        arrived();
        used -= bytes;
        bytes = 0;
      }
    }
  }
}
