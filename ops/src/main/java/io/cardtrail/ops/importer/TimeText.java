package io.cardtrail.ops.importer;

import static java.util.regex.Pattern.CASE_INSENSITIVE;

import com.google.common.base.Strings;
import io.cardtrail.ops.importer.ImportOptions.DateOrder;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A time as a file spells it, taken apart but not yet placed: {@code 01/02/2024} has no value until
 * the order of day and month is known.
 *
 * @param first the month, or whatever stands first if the order is open
 * @param clock null for a date alone
 */
record TimeText(
    String text,
    int year,
    int first,
    int second,
    Order order,
    @Nullable LocalTime clock,
    @Nullable ZoneOffset offset) {

  /** How much the spelling tells of the order of its parts. */
  enum Order {
    KNOWN,
    YEAR_LAST,
    OPEN
  }

  /** Most large files spell times so, and the general pattern would be a quarter of their cost. */
  private static final String USUAL = "0000-00-00T00:00:00.000";

  // Parts need no separator where digits meet letters, as in 31JAN2024.
  private static final String BETWEEN =
      "(?:st|nd|rd|th)?(?:[-/., ]{1,2}|(?<=\\d)(?=[a-z])|(?<=[a-z])(?=\\d))";
  private static final String CLOCK =
      "(?<hour>\\d{1,2})[:.](?<minute>\\d{2})(?:[:.](?<sec>\\d{2})(?:[.,](?<fraction>\\d{1,12}))?)?"
          + " ?(?:(?<half>[ap])\\.?m\\.?)?"
          + " ?(?<utc>Z|UTC|GMT)?(?<offset>[-+]\\d{2}(?::?\\d{2})?)?(?: UTC|(?<=[-+]\\d{4}) [a-z]{3,4}|\\[[\\w/+-]+])?";
  private static final Pattern CLOCK_ALONE = Pattern.compile(CLOCK, CASE_INSENSITIVE);
  private static final Pattern DATE_AND_CLOCK =
      Pattern.compile(
          "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?"
              + "(?<a>\\d{1,4}|[a-z]{3,9})"
              + BETWEEN
              + "(?<b>\\d{1,2}|[a-z]{3,9})"
              + BETWEEN
              + "(?<c>\\d{1,4})"
              // A hyphen before 05:00 would be an offset, and before 05.00 it is Db2's.
              + "(?:(?:[T:]|,? {1,3}| at |-(?=\\d\\d\\.))"
              + CLOCK
              + ")?",
          CASE_INSENSITIVE);
  private static final Pattern COMPACT =
      Pattern.compile(
          "((?:19|20)\\d\\d)(\\d\\d)(\\d\\d)(?:[T ]?(\\d\\d):?(\\d\\d):?(\\d\\d)(Z|[-+]\\d{4})?)?");
  private static final Pattern MIDNIGHT =
      Pattern.compile("[T ](?:0?0:00(?::00(?:\\.0+)?)?|12:00(?::00)? AM)$");
  private static final Pattern NUMBER = Pattern.compile("(\\d{1,19})(?:\\.\\d{1,12})?");

  /** With points it could as well be a date. */
  static boolean isClockAlone(String text) {
    return text.contains(":") && CLOCK_ALONE.matcher(CellText.plain(text)).matches();
  }

  /** Spreadsheets and databases write a date alone with the clock at midnight. */
  static String withoutMidnight(String date) {
    return MIDNIGHT.matcher(date).replaceFirst("");
  }

  static TimeText parse(String text) {
    String plain = CellText.plain(text);
    try {
      if (hasUsualShape(plain)) {
        return usual(text, plain);
      }
      Matcher parts = DATE_AND_CLOCK.matcher(plain);
      if (parts.matches()) {
        return spelledOut(text, parts);
      }
      Matcher compact = COMPACT.matcher(plain);
      if (compact.matches()) {
        return parse(
            compact.replaceFirst(compact.group(4) == null ? "$1-$2-$3" : "$1-$2-$3 $4:$5:$6$7"));
      }
      Matcher number = NUMBER.matcher(plain);
      if (number.matches()) {
        return sinceEpoch(text, new BigDecimal(plain), number.group(1).length());
      }
    } catch (DateTimeException | NumberFormatException e) {
      throw notATime(text);
    }
    throw notATime(text);
  }

  private static boolean hasUsualShape(String text) {
    int length = text.length() - (text.endsWith("Z") ? 1 : 0);
    if (length != USUAL.indexOf('.') && length != USUAL.length()) {
      return false;
    }
    for (int at = 0; at < length; at++) {
      char found = text.charAt(at);
      char shape = found >= '0' && found <= '9' ? '0' : found == ' ' ? 'T' : found;
      if (shape != USUAL.charAt(at)) {
        return false;
      }
    }
    return true;
  }

  private static TimeText usual(String text, String plain) {
    int millis = plain.length() < USUAL.length() ? 0 : Integer.parseInt(plain, 20, 23, 10);
    return new TimeText(
        text,
        Integer.parseInt(plain, 0, 4, 10),
        Integer.parseInt(plain, 5, 7, 10),
        Integer.parseInt(plain, 8, 10, 10),
        Order.KNOWN,
        LocalTime.of(
            Integer.parseInt(plain, 11, 13, 10),
            Integer.parseInt(plain, 14, 16, 10),
            Integer.parseInt(plain, 17, 19, 10),
            millis * 1_000_000),
        plain.endsWith("Z") ? ZoneOffset.UTC : null);
  }

  private static TimeText spelledOut(String text, Matcher parts) {
    String a = parts.group("a");
    String b = parts.group("b");
    String c = parts.group("c");
    LocalTime clock = parts.group("hour") == null ? null : clock(parts);
    ZoneOffset offset = parts.group("utc") == null ? null : ZoneOffset.UTC;
    if (parts.group("offset") != null) {
      offset = ZoneOffset.of(parts.group("offset"));
    }
    if (isName(a)) {
      return new TimeText(text, year(c), month(a), Integer.parseInt(b), Order.KNOWN, clock, offset);
    }
    if (a.length() == 4) {
      return new TimeText(text, year(a), month(b), Integer.parseInt(c), Order.KNOWN, clock, offset);
    }
    if (isName(b)) {
      return new TimeText(text, year(c), month(b), Integer.parseInt(a), Order.KNOWN, clock, offset);
    }
    Order order = a.length() == 2 && c.length() == 2 ? Order.OPEN : Order.YEAR_LAST;
    return new TimeText(
        text, year(c), Integer.parseInt(a), Integer.parseInt(b), order, clock, offset);
  }

  private static LocalTime clock(Matcher parts) {
    int hour = Integer.parseInt(parts.group("hour"));
    String half = parts.group("half");
    if (half != null) {
      if (hour > 12) {
        throw new DateTimeException("not an hour of a 12-hour clock");
      }
      hour = hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
    }
    String millis = (Strings.nullToEmpty(parts.group("fraction")) + "000").substring(0, 3);
    return LocalTime.of(
        hour,
        Integer.parseInt(parts.group("minute")),
        parts.group("sec") == null ? 0 : Integer.parseInt(parts.group("sec")),
        Integer.parseInt(millis) * 1_000_000);
  }

  /** From 2001 on, the count of digits tells seconds from milli-, micro- and nanoseconds. */
  private static TimeText sinceEpoch(String text, BigDecimal number, int digits) {
    if (digits < 10 || digits % 3 != 1) {
      throw new BadRow(
          "time "
              + Masking.quote(text)
              + " is a number but not a Unix time; if it is a spreadsheet's serial number, save"
              + " the column as dates");
    }
    Instant instant = Instant.ofEpochMilli(number.scaleByPowerOfTen(13 - digits).longValue());
    LocalDateTime utc = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
    return new TimeText(
        text,
        utc.getYear(),
        utc.getMonthValue(),
        utc.getDayOfMonth(),
        Order.KNOWN,
        utc.toLocalTime(),
        ZoneOffset.UTC);
  }

  private static boolean isName(String part) {
    return Character.isLetter(part.charAt(0));
  }

  private static int month(String part) {
    if (!isName(part)) {
      return Integer.parseInt(part);
    }
    for (Month month : Month.values()) {
      if (month.name().startsWith(part.toUpperCase(Locale.ROOT))) {
        return month.getValue();
      }
    }
    throw new DateTimeException("not a month");
  }

  private static int year(String part) {
    int year = Integer.parseInt(part);
    return switch (part.length()) {
      case 4 -> year;
      case 2 -> fullYear(year);
      default -> throw new DateTimeException("not a year");
    };
  }

  private static int fullYear(int twoDigits) {
    return twoDigits + (twoDigits < 70 ? 2000 : 1900);
  }

  boolean mayStartWithYear() {
    return order == Order.OPEN && exists(fullYear(first), second, year % 100);
  }

  /** Whether the two orders of day and month give two different dates. */
  boolean isAmbiguous() {
    return order != Order.KNOWN
        && first != second
        && exists(first, second)
        && exists(second, first);
  }

  /** The order that this date proves, by existing in that one only. */
  Optional<DateOrder> provenOrder() {
    return order != Order.KNOWN && exists(first, second) != exists(second, first)
        ? Optional.of(exists(first, second) ? DateOrder.MDY : DateOrder.DMY)
        : Optional.empty();
  }

  private boolean exists(int month, int day) {
    return exists(year, month, day);
  }

  private static boolean exists(int year, int month, int day) {
    return month >= 1
        && month <= 12
        && day >= 1
        && day <= LocalDate.of(year, month, 1).lengthOfMonth();
  }

  LocalDate date(DateOrder fileOrder) {
    if (fileOrder == DateOrder.YMD && order == Order.YEAR_LAST) {
      throw new BadRow("time " + Masking.quote(text) + " does not start with its year");
    }
    try {
      return switch (order == Order.KNOWN ? DateOrder.MDY : fileOrder) {
        case MDY -> LocalDate.of(year, first, second);
        case DMY -> LocalDate.of(year, second, first);
        case YMD -> LocalDate.of(fullYear(first), second, year % 100);
      };
    } catch (DateTimeException e) {
      throw notATime(text);
    }
  }

  /** A date alone is its first moment. An hour that the clocks repeat is its first occurrence. */
  long epochMillis(DateOrder fileOrder, ZoneId fileZone) {
    ZoneId zone = offset == null ? fileZone : offset;
    if (clock == null) {
      return date(fileOrder).atStartOfDay(zone).toInstant().toEpochMilli();
    }
    LocalDateTime local = date(fileOrder).atTime(clock);
    if (zone.getRules().getValidOffsets(local).isEmpty()) {
      throw new BadRow("time " + Masking.quote(text) + " was skipped by the clocks of " + zone);
    }
    return local.atZone(zone).toInstant().toEpochMilli();
  }

  private static BadRow notATime(String text) {
    return new BadRow("time " + Masking.quote(text) + " is not a date in a known spelling");
  }
}
