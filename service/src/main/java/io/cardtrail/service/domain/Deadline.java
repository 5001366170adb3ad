package io.cardtrail.service.domain;

/** When a client stops waiting, on the scale of {@link System#nanoTime}. */
@FunctionalInterface
public interface Deadline {
  Deadline NONE = () -> false;

  boolean hasPassed();

  static Deadline atNanos(long nanoTime) {
    return () -> System.nanoTime() - nanoTime >= 0;
  }
}
