package io.cardtrail.service.history;

import io.cardtrail.service.domain.Refusal;
import java.util.concurrent.Semaphore;

/**
 * Bounds what reads unpack and copy while they run. It is lent in large grants, so that under
 * overload some reads finish and the rest are refused early, and not all of them halfway.
 */
final class ReadMemory {
  /** Admission bounds the number of reads, so this much needs no grant. */
  static final int FREE_BYTES = 512 << 10;

  /** Enough for 50,000 ordinary rows. */
  static final int GRANT_BYTES = 16 << 20;

  /** A read that makes more than the largest page does not keep it all. */
  static final int MAX_GRANTS_EACH = 4;

  private final Semaphore grants;

  ReadMemory(long bytes) {
    this.grants = new Semaphore((int) Math.max(MAX_GRANTS_EACH, bytes / GRANT_BYTES));
  }

  Account open() {
    return new Account();
  }

  /** One read's use, on one thread. */
  final class Account implements AutoCloseable {
    private long bytes;
    private int held;

    /** Throws a {@link Refusal} when other reads have taken the room. */
    void add(long more) {
      bytes += more;
      while (held < MAX_GRANTS_EACH && bytes > FREE_BYTES + (long) held * GRANT_BYTES) {
        if (!grants.tryAcquire()) {
          throw new Refusal(Refusal.Reason.OVERLOADED, "Too many large reads are under way.");
        }
        held++;
      }
    }

    @Override
    public void close() {
      grants.release(held);
      held = 0;
    }
  }
}
