package io.cardtrail.ops.importer;

import com.google.common.base.CharMatcher;
import java.text.Normalizer;
import java.util.Locale;

/** Takes off what editors and spreadsheets add to a value. */
final class CellText {
  private static final CharMatcher PADDING =
      CharMatcher.whitespace().or(CharMatcher.anyOf("\0\uFEFF"));
  private static final CharMatcher LETTER_OR_DIGIT =
      CharMatcher.forPredicate(Character::isLetterOrDigit);

  private CellText() {}

  /** The value without padding, or the {@code ="…"} that keeps a spreadsheet from rounding it. */
  static String clean(String cell) {
    String text = PADDING.trimFrom(cell);
    if (text.length() >= 3 && text.startsWith("=\"") && text.endsWith("\"")) {
      text = text.substring(2, text.length() - 1);
    }
    return normalize(text, Normalizer.Form.NFC);
  }

  /** Full-width digits and no-break spaces become plain ones. For codes and numbers, not names. */
  static String plain(String text) {
    return normalize(text, Normalizer.Form.NFKC);
  }

  /** What is left of a name or a keyword without letter case, spaces and punctuation. */
  static String key(String text) {
    return LETTER_OR_DIGIT.retainFrom(plain(text)).toLowerCase(Locale.ROOT);
  }

  private static String normalize(String text, Normalizer.Form form) {
    return CharMatcher.ascii().matchesAllOf(text) ? text : Normalizer.normalize(text, form);
  }
}
