package io.cardtrail.service.domain;

/** When a client stops waiting, on the scale of {@link System#nanoTime}. */
@FunctionalInterface
public interface Deadline {
  Deadline NONE = () -> false;

  boolean hasPassed();

  /** The longest that a wait may last. */
  default long nanosLeft() {
    return hasPassed() ? 0 : Long.MAX_VALUE;
  }

  static Deadline atNanos(long nanoTime) {
    return new Deadline() {
      @Override
      public boolean hasPassed() {
        return nanosLeft() <= 0;
      }

      @Override
      public long nanosLeft() {
        return nanoTime - System.nanoTime();
      }
    };
  }
}
