package io.cardtrail.service.store;

import org.jspecify.annotations.Nullable;

/** An operation did not succeed. A write that failed may still take effect, now or later. */
public abstract sealed class StoreFailure extends RuntimeException {

  private StoreFailure(String message, @Nullable Throwable cause) {
    super(message, cause, false, false);
  }

  /** No quorum answered. Another datacenter, or a later try, may do better. */
  public static final class Unavailable extends StoreFailure {
    public Unavailable(String message) {
      super(message, null);
    }

    public Unavailable(String message, Throwable cause) {
      super(message, cause);
    }
  }

  /** Cassandra will never take these values. */
  public static final class Rejected extends StoreFailure {
    public Rejected(String message) {
      super(message, null);
    }
  }
}
