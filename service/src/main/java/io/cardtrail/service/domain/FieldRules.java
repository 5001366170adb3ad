package io.cardtrail.service.domain;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toUnmodifiableMap;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.Currency;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The rules for a transaction's fields. Each method returns the value in normal form, or throws
 * {@link InvalidField}.
 */
public final class FieldRules {
  public static final int MAX_IDENTIFIER_LENGTH = 64;
  public static final int MAX_TEXT_LENGTH = 256;
  public static final int MAX_ATTRIBUTES = 32;
  public static final int MAX_ATTRIBUTE_KEY_LENGTH = 64;
  public static final long MAX_AMOUNT = 999_999_999_999L;

  private static final String IDENTIFIER_PUNCTUATION = "_-.:*=";
  private static final Pattern FORBIDDEN_ATTRIBUTE =
      Pattern.compile("(cvv|cvc|pin|track)[0-9]*", Pattern.CASE_INSENSITIVE);

  private static final Map<String, String> CURRENCIES =
      codes(Currency.getAvailableCurrencies().stream().map(Currency::getCurrencyCode));

  /** Kosovo has only a user-assigned code, and its cards are swiped all the same. */
  private static final Map<String, String> COUNTRIES =
      codes(Stream.concat(Arrays.stream(Locale.getISOCountries()), Stream.of("XK")));

  private static final DateTimeFormatter RFC_3339 =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendValue(ChronoField.YEAR, 4)
          .appendPattern("-MM-dd'T'HH:mm:ss")
          .optionalStart()
          .appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, true)
          .optionalEnd()
          .appendOffset("+HH:MM", "Z")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private FieldRules() {}

  /** An id or a card token. */
  public static String identifier(String field, String value) {
    if (!isIdentifier(value)) {
      throw new InvalidField(
          field, "must be 1 to 64 of letters, digits and _ - . : * =, with a letter or digit");
    }
    return value;
  }

  public static boolean isIdentifier(String value) {
    boolean hasLetterOrDigit = false;
    for (int at = 0; at < value.length(); at++) {
      char next = value.charAt(at);
      if (next < 128 && Character.isLetterOrDigit(next)) {
        hasLetterOrDigit = true;
      } else if (IDENTIFIER_PUNCTUATION.indexOf(next) < 0) {
        return false;
      }
    }
    return hasLetterOrDigit && value.length() <= MAX_IDENTIFIER_LENGTH;
  }

  /** RFC 3339 text, cut to milliseconds since the epoch. */
  public static long instant(String field, String value) {
    try {
      return RFC_3339.parse(value, Instant::from).toEpochMilli();
    } catch (DateTimeException e) {
      throw new InvalidField(
          field, "must be a real time in RFC 3339 with an offset, like 2027-01-02T17:15:14Z");
    }
  }

  public static long occurredAt(String value, long nowMillis) {
    long millis = instant("occurredAt", value);
    if (millis < 0 || millis > nowMillis + Days.MILLIS) {
      throw new InvalidField("occurredAt", "must lie between 1970 and 24 hours from now");
    }
    return millis;
  }

  public static long recordedAt(String value, long nowMillis) {
    long millis = instant("recordedAt", value);
    if (millis < 0 || millis > nowMillis) {
      throw new InvalidField("recordedAt", "must lie between 1970 and now");
    }
    return millis;
  }

  public static long amount(long minorUnits) {
    if (minorUnits < 0 || minorUnits > MAX_AMOUNT) {
      throw new InvalidField(
          "amount", "must be from 0 to " + MAX_AMOUNT + "; money going back has the type refund");
    }
    return minorUnits;
  }

  public static String currency(String value) {
    return code(CURRENCIES, "currency", value, "must be an ISO 4217 code, like EUR");
  }

  public static String country(String value) {
    return code(COUNTRIES, "country", value, "must be an ISO 3166 alpha-2 code, like DE");
  }

  public static <T extends Spelled> T choice(String field, T[] choices, String value) {
    return Spelled.find(choices, value)
        .orElseThrow(
            () ->
                new InvalidField(
                    field,
                    Arrays.stream(choices)
                        .map(Spelled::text)
                        .collect(joining(", ", "must be one of ", ""))));
  }

  public static String text(String field, String value) {
    if (!isText(value, MAX_TEXT_LENGTH)) {
      throw new InvalidField(
          field, "must be Unicode text of at most " + MAX_TEXT_LENGTH + " characters");
    }
    return value;
  }

  public static Location location(double latitude, double longitude) {
    return new Location(degrees("latitude", latitude, 90), degrees("longitude", longitude, 180));
  }

  public static Map<String, String> attributes(Map<String, String> pairs) {
    if (pairs.size() > MAX_ATTRIBUTES) {
      throw new InvalidField("attributes", "must have at most " + MAX_ATTRIBUTES + " pairs");
    }
    pairs.forEach(FieldRules::checkAttribute);
    return pairs;
  }

  private static void checkAttribute(String key, String value) {
    if (key.isEmpty() || !isText(key, MAX_ATTRIBUTE_KEY_LENGTH)) {
      throw new InvalidField(
          "attributes", "must have keys of 1 to " + MAX_ATTRIBUTE_KEY_LENGTH + " characters");
    }
    if (FORBIDDEN_ATTRIBUTE.matcher(key.strip()).matches()) {
      throw new InvalidField(
          "attributes", "must not hold cvv, cvc, pin or track data, which may never be stored");
    }
    if (!isText(value, MAX_TEXT_LENGTH)) {
      throw new InvalidField(
          "attributes", "must have values of at most " + MAX_TEXT_LENGTH + " characters");
    }
  }

  /** Half a surrogate pair has no UTF-8 form, so it could not be returned as it was sent. */
  private static boolean isText(String value, int maxCharacters) {
    int characters = 0;
    for (int at = 0; at < value.length(); characters++) {
      int next = value.codePointAt(at);
      if (next >= Character.MIN_SURROGATE && next <= Character.MAX_SURROGATE) {
        return false;
      }
      at += Character.charCount(next);
    }
    return characters <= maxCharacters;
  }

  private static double degrees(String field, double value, int limit) {
    if (Double.isNaN(value) || Math.abs(value) > limit) {
      throw new InvalidField(field, "must be from -" + limit + " to " + limit + " degrees");
    }
    return value;
  }

  /** Each code maps to itself, so that all transactions share one copy of it. */
  private static Map<String, String> codes(Stream<String> codes) {
    return codes.distinct().collect(toUnmodifiableMap(code -> code, code -> code));
  }

  private static String code(Map<String, String> codes, String field, String value, String rule) {
    String code = codes.get(value.toUpperCase(Locale.ROOT));
    if (code == null || !code.equalsIgnoreCase(value)) {
      throw new InvalidField(field, rule);
    }
    return code;
  }
}
