package io.cardtrail.ops.importer;

import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.importer.AmountText.Sign;
import io.cardtrail.ops.importer.ImportOptions.DecimalMark;
import io.cardtrail.ops.importer.ImportOptions.Negative;
import io.cardtrail.ops.importer.ImportOptions.Units;
import io.cardtrail.service.domain.CardNumbers;
import java.util.Currency;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A first reading of the whole file. It settles the {@link Conventions}, and stops the import at
 * anything ambiguous while nothing is written yet. A fault of one row is left to the conversion.
 */
final class Survey {
  private static final List<Field> MONEY = List.of(Field.AMOUNT, Field.DEBIT, Field.CREDIT);
  private static final List<Field> KEYWORDS =
      List.of(Field.CURRENCY, Field.TYPE, Field.STATUS, Field.CHANNEL, Field.COUNTRY);
  private static final int SPREADSHEET_DIGITS = 15;
  private static final int CUT_CARDS_AS_PROOF = 8;

  private final Table table;
  private final Mapping mapping;
  private final ImportOptions options;

  private long rows;
  private final DateEvidence dates = new DateEvidence();

  // Each piece of evidence is the first example of its kind, ready for a message.
  private final Map<DecimalMark, String> provenMarks = new EnumMap<>(DecimalMark.class);
  private final Map<Field, String> unknownWords = new EnumMap<>(Field.class);
  private @Nullable String ambiguousAmount;
  private boolean currencyDecidesMark = true;

  private final Map<Field, Long> negativeLead = new EnumMap<>(Field.class);
  private final Set<Field> withKnownWords = EnumSet.noneOf(Field.class);
  private final Set<String> cutCards = new HashSet<>();
  private boolean wholeLongCards;

  private Survey(Table table, Mapping mapping, ImportOptions options) {
    this.table = table;
    this.mapping = mapping;
    this.options = options;
  }

  static Conventions of(
      Table table,
      Mapping mapping,
      ImportOptions options,
      Consumer<String> notes,
      LongConsumer progress) {
    Survey survey = new Survey(table, mapping, options);
    table.scan(
        row -> {
          survey.observe(row);
          progress.accept(survey.rows);
          return true;
        });
    return survey.conclude(notes);
  }

  private void observe(Row row) {
    rows++;
    if (row.fault() == null) {
      observeCard(row);
      observeWords(row);
      BadRow.attempt(TimeText::parse, mapping.text(Field.OCCURRED_AT, row))
          .ifPresent(time -> dates.observe(time, row));
      MONEY.forEach(field -> observeMoney(field, row));
      Rivals.checkAgreement(mapping, row, options);
    }
  }

  private void observeCard(Row row) {
    Source source = mapping.fields().get(Field.CARD);
    if (source == null || mapping.export() != null) {
      return;
    }
    for (int column : source.columns()) {
      String card = CellText.clean(row.cell(column));
      if (CardText.isRounded(card)) {
        throw damagedCards(row.example(card) + " has lost digits");
      }
      String digits = CardNumbers.digitsOf(CardText.normal(card)).orElse("");
      if (!digits.isEmpty() && source.columns().size() > 1) {
        throw new CommandFailure(
            row.example(card)
                + " is a card number. Joined to another column it would be stored as it is, not as a token: map card to that column alone.");
      }
      if (digits.length() > SPREADSHEET_DIGITS) {
        wholeLongCards |= !digits.endsWith("0");
        if (cutCards.size() < CUT_CARDS_AS_PROOF && CardText.looksCutShort(digits)) {
          cutCards.add(digits);
        }
      }
    }
  }

  private void observeWords(Row row) {
    for (Field field : KEYWORDS) {
      String word = withKnownWords.contains(field) ? "" : mapping.text(field, row);
      if (Words.find(field, word).isPresent()) {
        withKnownWords.add(field);
      } else if (!word.isEmpty()) {
        unknownWords.putIfAbsent(field, word);
      }
    }
  }

  private void observeMoney(Field field, Row row) {
    AmountText amount = BadRow.attempt(AmountText::parse, mapping.text(field, row)).orElse(null);
    if (amount == null || amount.isZero()) {
      return;
    }
    if (amount.sign() == Sign.PLUS) {
      negativeLead.merge(field, -1L, Long::sum);
    } else if (amount.negative()
        && (field != Field.AMOUNT || !RowConverter.isNamedReturn(mapping, row))) {
      negativeLead.merge(field, 1L, Long::sum);
    }
    amount
        .provenMark()
        .ifPresent(mark -> provenMarks.computeIfAbsent(mark, m -> row.example(amount.text())));
    if (amount.isAmbiguous() && currencyDecidesMark) {
      ambiguousAmount = row.example(amount.text());
      currencyDecidesMark =
          Words.find(Field.CURRENCY, RowConverter.currencyText(mapping, options, row))
              .flatMap(
                  code -> amount.markSuiting(ExportFormat.exponent(Currency.getInstance(code))))
              .isPresent();
    }
  }

  private Conventions conclude(Consumer<String> notes) {
    if (cutCards.size() >= CUT_CARDS_AS_PROOF && !wholeLongCards) {
      throw damagedCards("every long one ends in 0, and their check digits are wrong");
    }
    unknownWords.forEach(
        (field, word) -> {
          if (!withKnownWords.contains(field)) {
            throw new CommandFailure(
                "No row has a usable %s: %s, or leave it out with --map %s=."
                    .formatted(field.text(), Words.unknown(field, word), field.text()));
          }
        });
    if (dates.lackZone()) {
      notes.accept("Times without a zone were read as " + options.zone + "; --zone changes that.");
    }
    Units units = mapping.export() == ExportFormat.JSON_LINES ? Units.MINOR : Units.MAJOR;
    return new Conventions(
        rows,
        options.dateOrder != null ? options.dateOrder : dates.order(notes),
        options.zone,
        decimalMark(),
        usuallyNegative(),
        Objects.requireNonNullElse(options.units, units) == Units.MINOR);
  }

  private @Nullable DecimalMark decimalMark() {
    if (options.decimalMark != null) {
      return options.decimalMark;
    }
    if (provenMarks.size() == 1) {
      return provenMarks.keySet().iterator().next();
    }
    if (ambiguousAmount == null) {
      return null;
    }
    if (provenMarks.isEmpty() && (currencyDecidesMark || table.impliesDecimalPoint())) {
      return DecimalMark.POINT;
    }
    throw new CommandFailure(
        "The mark in the amount "
            + ambiguousAmount
            + " may be decimal or stand between thousands. Name the decimal mark with --decimal"
            + " point or --decimal comma.");
  }

  private Set<Field> usuallyNegative() {
    Set<Field> negative = EnumSet.noneOf(Field.class);
    MONEY.stream().filter(field -> negativeLead.getOrDefault(field, 0L) > 0).forEach(negative::add);
    if (options.negative == null && negative.contains(Field.AMOUNT)) {
      throw new CommandFailure(
          "Most amounts are negative. Say what they are with --negative purchase or --negative refund.");
    }
    negative.remove(Field.AMOUNT);
    if (options.negative == Negative.PURCHASE) {
      negative.add(Field.AMOUNT);
    }
    return negative;
  }

  private static CommandFailure damagedCards(String evidence) {
    return new CommandFailure(
        "A spreadsheet has rounded the card numbers: "
            + evidence
            + ". Export the file again with that column as text, or take the card from another"
            + " with --map card=COLUMN.");
  }
}
