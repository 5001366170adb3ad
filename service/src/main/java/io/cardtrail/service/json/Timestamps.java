package io.cardtrail.service.json;

import io.cardtrail.service.domain.Days;
import java.time.LocalDate;

/**
 * Instants from the year 0 to 9999 in the one form that answers use: {@code
 * 2027-01-02T17:15:14.120Z}. Each row has two, and the JDK's formatter would be most of its cost.
 */
public final class Timestamps {
  private Timestamps() {}

  public static String format(long epochMillis) {
    LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(epochMillis, Days.MILLIS));
    int millis = (int) Math.floorMod(epochMillis, Days.MILLIS);
    char[] text = "0000-00-00T00:00:00.000Z".toCharArray();
    put(text, 3, date.getYear());
    put(text, 6, date.getMonthValue());
    put(text, 9, date.getDayOfMonth());
    put(text, 12, millis / 3_600_000);
    put(text, 15, millis / 60_000 % 60);
    put(text, 18, millis / 1000 % 60);
    put(text, 22, millis % 1000);
    return new String(text);
  }

  /** Reads only what {@link #format} wrote. */
  static long parse(String text) {
    LocalDate date = LocalDate.of(number(text, 0, 4), number(text, 5, 7), number(text, 8, 10));
    return date.toEpochDay() * Days.MILLIS
        + number(text, 11, 13) * 3_600_000L
        + number(text, 14, 16) * 60_000L
        + number(text, 17, 19) * 1000L
        + number(text, 20, 23);
  }

  private static void put(char[] text, int lastDigit, int value) {
    for (int at = lastDigit, rest = value; rest > 0; at--, rest /= 10) {
      text[at] = (char) ('0' + rest % 10);
    }
  }

  private static int number(String text, int from, int to) {
    return Integer.parseInt(text, from, to, 10);
  }
}
