package io.cardtrail.ops.importer;

import com.google.common.base.CharMatcher;
import io.cardtrail.ops.importer.ImportOptions.DecimalMark;
import io.cardtrail.service.domain.FieldRules;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Currency;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An amount as a file spells it, taken apart but not yet converted: {@code 1,234} has no value
 * until the decimal mark is known.
 *
 * @param digits the number with its marks, without sign or power of ten
 * @param unit a currency's code or symbol, or nothing
 */
record AmountText(String text, Sign sign, String digits, int powerOfTen, String unit) {
  /** What a minus means depends on the file. A statement's CR and DR say it outright. */
  enum Sign {
    PLUS,
    MINUS,
    CREDIT,
    DEBIT
  }

  private static final int MAX_CHARS = 80;
  private static final String UNIT = "[A-Z]{0,3}\\p{Sc}|[A-Za-z]{3}";
  private static final Pattern SHAPE =
      Pattern.compile(
          "(?<before>[-+(]?) ?(?<prefix>"
              + UNIT
              + ")? ?(?<inside>[-+(]?)(?<digits>[.,]?\\d(?:[\\d.,' ]*\\d)?)"
              + "(?:[eE](?<power>[-+]?\\d{1,2}))?(?<closing>[-)]?) ?(?<suffix>"
              + UNIT
              + ")?(?<after>[-)]?) ?(?<side>(?i:CR|DR)?)");
  private static final Pattern AMBIGUOUS = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
  // Groups of two are Indian: 12,34,567.
  private static final Pattern GROUPED =
      Pattern.compile("\\d*|[1-9]\\d{0,2}([.,' ])(?:\\d{2,3}\\1)*\\d{3}");
  private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
  private static final CharMatcher MARK = CharMatcher.anyOf(".,");

  private static final Map<String, String> SYMBOLS =
      Map.of("EUR", "€", "GBP", "£", "USD", "$", "JPY", "¥");

  /** A double is exact to 15 digits. Sums of doubles leave a little more noise than that. */
  private static final MathContext DOUBLE_PRECISION = new MathContext(15);

  private static final BigDecimal NOISE_IN_MINOR_UNITS = new BigDecimal("1e-8");
  private static final BigDecimal LARGEST = BigDecimal.valueOf(FieldRules.MAX_AMOUNT);

  static AmountText parse(String text) {
    Matcher shape = SHAPE.matcher(CellText.plain(text).replace('−', '-').replace('’', '\''));
    if (text.length() > MAX_CHARS || !shape.matches()) {
      throw notANumber(text);
    }
    String marks =
        shape.group("before")
            + shape.group("inside")
            + shape.group("closing")
            + shape.group("after")
            + shape.group("side");
    Sign sign =
        switch (marks.toUpperCase(Locale.ROOT)) {
          case "", "+" -> Sign.PLUS;
          case "-", "()" -> Sign.MINUS;
          case "CR" -> Sign.CREDIT;
          case "DR" -> Sign.DEBIT;
          default -> throw notANumber(text);
        };
    String unit = shape.group("suffix") == null ? shape.group("prefix") : shape.group("suffix");
    String power = shape.group("power");
    return new AmountText(
        text,
        sign,
        shape.group("digits"),
        power == null ? 0 : Integer.parseInt(power),
        unit == null ? "" : unit);
  }

  boolean negative() {
    return sign == Sign.MINUS;
  }

  boolean isZero() {
    return CharMatcher.inRange('1', '9').matchesNoneOf(digits);
  }

  /** Whether its one mark could be a decimal mark or stand between thousands. */
  boolean isAmbiguous() {
    return powerOfTen == 0 && AMBIGUOUS.matcher(digits).matches();
  }

  /** The decimal mark that this spelling proves, if it proves one. */
  Optional<DecimalMark> provenMark() {
    int last = MARK.lastIndexIn(digits);
    if (last < 0 || isAmbiguous()) {
      return Optional.empty();
    }
    char mark = digits.charAt(last);
    boolean repeated = digits.indexOf(mark) < last;
    return Optional.of((mark == '.') != repeated ? DecimalMark.POINT : DecimalMark.COMMA);
  }

  /** The only reading that suits a currency: 1.250 dinars, or 1,250 yen. */
  Optional<DecimalMark> markSuiting(int exponent) {
    boolean suits = digits.contains(".") ? exponent == 3 : exponent == 0;
    return suits ? Optional.of(DecimalMark.POINT) : Optional.empty();
  }

  /** The size of the amount, whatever its sign. */
  long minorUnits(Currency currency, int exponent, @Nullable DecimalMark fileMark) {
    checkUnit(currency.getCurrencyCode());
    DecimalMark mark = fileMark != null ? fileMark : provenMark().orElse(DecimalMark.POINT);
    BigDecimal exact = value(mark).scaleByPowerOfTen(powerOfTen + exponent);
    BigDecimal whole = exact.setScale(0, RoundingMode.HALF_EVEN);
    if (whole.compareTo(LARGEST) > 0) {
      throw new BadRow("amount " + Masking.quote(text) + " is too large");
    }
    if (exact.subtract(whole).abs().compareTo(NOISE_IN_MINOR_UNITS) > 0
        && exact.round(DOUBLE_PRECISION).compareTo(whole) != 0) {
      throw new BadRow(
          "amount %s has more than the %d decimal places of %s"
              .formatted(Masking.quote(text), exponent, currency));
    }
    return whole.longValueExact();
  }

  private BigDecimal value(DecimalMark mark) {
    int at = digits.indexOf(mark == DecimalMark.POINT ? '.' : ',');
    String whole = at < 0 ? digits : digits.substring(0, at);
    String fraction = at < 0 ? "" : digits.substring(at + 1);
    if (!GROUPED.matcher(whole).matches() || !DIGIT.matchesAllOf(fraction)) {
      throw new BadRow(
          "amount %s is not a number with a decimal %s"
              .formatted(Masking.quote(text), mark == DecimalMark.POINT ? "point" : "comma"));
    }
    return new BigDecimal(DIGIT.retainFrom(whole) + "." + fraction);
  }

  /** Many currencies share a symbol, so only a plain contradiction counts. */
  private void checkUnit(String code) {
    if (unit.isEmpty() || unit.equalsIgnoreCase(code)) {
      return;
    }
    String symbol = SYMBOLS.get(code);
    boolean fits =
        symbol != null
            ? unit.equals(symbol) || unit.equals(code.substring(0, 2) + symbol)
            : !unit.equals("€") && !Character.isLetter(unit.charAt(unit.length() - 1));
    if (!fits) {
      throw new BadRow("amount " + Masking.quote(text) + " is not in " + code);
    }
  }

  private static BadRow notANumber(String text) {
    return new BadRow("amount " + Masking.quote(text) + " is not a number");
  }
}
