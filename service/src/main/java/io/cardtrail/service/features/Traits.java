package io.cardtrail.service.features;

import org.jspecify.annotations.Nullable;

/** A row's effect on the balance, its currency and its country, packed into one long. */
final class Traits {
  static final int DECLINED = 0;
  static final int SPENT = 1;
  static final int RETURNED = 2;

  private Traits() {}

  static long of(int effect, String currency, @Nullable String country) {
    return (long) effect << 48
        | (long) (country == null ? 0 : letters(country)) << 24
        | letters(currency);
  }

  static int effect(long traits) {
    return (int) (traits >>> 48);
  }

  /** Zero for none. */
  static int country(long traits) {
    return (int) (traits >>> 24) & 0xFFFFFF;
  }

  static int currency(long traits) {
    return (int) traits & 0xFFFFFF;
  }

  static String currencyCode(int currency) {
    return new String(
        new char[] {
          (char) (currency >> 16), (char) (currency >> 8 & 0xFF), (char) (currency & 0xFF)
        });
  }

  /** Up to three ASCII letters, a byte each. */
  private static int letters(String code) {
    int packed = 0;
    for (int i = 0; i < code.length(); i++) {
      packed = packed << 8 | code.charAt(i);
    }
    return packed;
  }
}
