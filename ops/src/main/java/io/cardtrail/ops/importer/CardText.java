package io.cardtrail.ops.importer;

import com.google.common.base.CharMatcher;
import io.cardtrail.service.domain.CardNumbers;
import java.util.regex.Pattern;

/** A card as files spell it. */
final class CardText {

  private static final Pattern SCIENTIFIC =
      Pattern.compile("\\d(?:[.,]\\d+[eE]\\+?|[eE]\\+)\\d{1,2}");
  private static final Pattern FLOAT = Pattern.compile("\\d{11,}\\.0{1,2}");
  private static final Pattern MASKED = Pattern.compile("[\\d ]*[*xX][\\d*xX ]*");

  /** Below 2 to the 53rd, a double holds every integer. */
  private static final double EXACT_IN_A_DOUBLE = 0x1p53;

  private CardText() {}

  /** Whether the number went through floating point and may have lost digits. */
  static boolean isRounded(String text) {
    return SCIENTIFIC.matcher(text).matches()
        || (FLOAT.matcher(text).matches() && Double.parseDouble(text) >= EXACT_IN_A_DOUBLE);
  }

  /**
   * Takes digits. A spreadsheet keeps 15 of them and writes zeros after them, which breaks the
   * check digit.
   */
  static boolean looksCutShort(String card) {
    if (!card.endsWith("0")) {
      return false;
    }
    int luhn = 0;
    for (int fromEnd = 0; fromEnd < card.length(); fromEnd++) {
      int digit = (card.charAt(card.length() - 1 - fromEnd) - '0') << (fromEnd % 2);
      luhn += digit / 10 + digit % 10;
    }
    return luhn % 10 != 0;
  }

  /** One spelling for each card, so that a number counts as the same however it is spaced. */
  static String normal(String text) {
    String card = CharMatcher.is('\'').trimLeadingFrom(CellText.plain(text)).replace('•', '*');
    if (FLOAT.matcher(card).matches()) {
      card = card.substring(0, card.indexOf('.'));
    }
    return MASKED.matcher(card).matches()
        ? card.replace(" ", "")
        : CardNumbers.digitsOf(card).orElse(card);
  }

  static boolean isNumber(String card) {
    return CardNumbers.digitsOf(card).isPresent();
  }
}
