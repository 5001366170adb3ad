package io.cardtrail.ops.importer;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.util.regex.Pattern;

/** Makes a file's text fit for a message or the rejects file. */
final class Masking {
  private static final int SHOWN_DIGITS = 4;
  private static final int QUOTED_CHARS = 60;
  private static final CharMatcher DIGIT = CharMatcher.forPredicate(Character::isDigit);

  // Bounded, as an unbounded group would overflow the stack on a long run of digits.
  private static final Pattern CARD_NUMBER =
      Pattern.compile("\\p{Nd}(?:[\\p{Z}\\p{Pd}._\\s]{0,3}\\p{Nd}){10,200}");

  private Masking() {}

  /** Hides all but the last four of any 11 or more digits that could be a card number. */
  static String mask(String text) {
    return CARD_NUMBER.matcher(text).replaceAll(match -> maskNumber(match.group()));
  }

  /** Hides one known card number, however it is spaced, and leaves other numbers alone. */
  static String mask(String text, String cardNumber) {
    if (!DIGIT.retainFrom(text).contains(cardNumber)) {
      return text;
    }
    return CARD_NUMBER
        .matcher(text)
        .replaceAll(
            match ->
                DIGIT.retainFrom(match.group()).contains(cardNumber)
                    ? maskNumber(match.group())
                    : match.group());
  }

  private static String maskNumber(String number) {
    String digits = DIGIT.retainFrom(number);
    int hidden = digits.length() - SHOWN_DIGITS;
    return "*".repeat(hidden) + digits.substring(hidden);
  }

  /** Masked, and without the characters that a terminal would obey. */
  static String printable(String text) {
    return CharMatcher.javaIsoControl().replaceFrom(mask(text), ' ');
  }

  static String quote(String value) {
    return '"' + Ascii.truncate(printable(value), QUOTED_CHARS, "...") + '"';
  }
}
