package io.cardtrail.service.domain;

/** UTC days, counted from 1970-01-01. */
public final class Days {
  public static final long MILLIS = 86_400_000;

  /** 9999-12-31, later than any transaction. */
  public static final int LAST = 2_932_896;

  private Days() {}

  /** The day of an instant. Instants outside 1970 to 9999 give the nearest day inside. */
  public static int of(long epochMillis) {
    return (int) Math.max(0, Math.min(LAST, epochMillis / MILLIS));
  }

  public static long startOf(int day) {
    return day * MILLIS;
  }
}
