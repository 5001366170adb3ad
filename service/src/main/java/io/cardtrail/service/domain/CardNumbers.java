package io.cardtrail.service.domain;

import java.util.Optional;

/** Tells card numbers from other text. */
public final class CardNumbers {
  private static final int MIN_DIGITS = 11;
  private static final int MAX_DIGITS = 19;

  private CardNumbers() {}

  /** The digits of a text that is a card number, without its spaces, dots and hyphens. */
  public static Optional<String> digitsOf(String text) {
    StringBuilder digits = new StringBuilder();
    for (int at = 0; at < text.length(); at++) {
      char next = text.charAt(at);
      if (next >= '0' && next <= '9') {
        digits.append(next);
      } else if (next != ' ' && next != '.' && next != '-') {
        return Optional.empty();
      }
    }
    return digits.length() >= MIN_DIGITS && digits.length() <= MAX_DIGITS
        ? Optional.of(digits.toString())
        : Optional.empty();
  }

  /** Makes a client's text safe to repeat: if it could hold a card number, it loses its digits. */
  public static String mask(String text) {
    if (text.codePoints().filter(Character::isDigit).count() < MIN_DIGITS) {
      return text;
    }
    int[] masked = text.codePoints().map(next -> Character.isDigit(next) ? '*' : next).toArray();
    return new String(masked, 0, masked.length);
  }
}
