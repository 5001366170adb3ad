package io.cardtrail.ops.importer;

import io.cardtrail.ops.CommandFailure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Completes the user's mapping from the columns' names and the file's first rows. */
final class MappingChooser {
  private static final int SAMPLE_ROWS = 20;

  private final List<String> columns;
  private final boolean json;
  private final List<Row> sample = new ArrayList<>();
  private final ImportOptions options;
  private final MappingOptions given;
  private final Consumer<String> notes;
  private final Map<Field, Source> fields;
  private final Map<Field, List<Source>> rivals = new EnumMap<>(Field.class);
  private final Set<Field> guessed = EnumSet.noneOf(Field.class);

  private MappingChooser(Table table, ImportOptions options, Consumer<String> notes) {
    this.columns = table.columns();
    this.json = table instanceof JsonLinesTable;
    this.options = options;
    this.given = new MappingOptions(options, columns);
    this.notes = notes;
    this.fields = new EnumMap<>(given.fields);
    table.scan(row -> row.fault() != null || (sample.add(row) && sample.size() < SAMPLE_ROWS));
  }

  /** Choices that the user should look at go to {@code notes}. */
  static Mapping choose(Table table, ImportOptions options, Consumer<String> notes) {
    return new MappingChooser(table, options, notes).choose();
  }

  private Mapping choose() {
    ExportFormat export = exportFormat();
    for (Field field : Field.values()) {
      if (!given.decides(field) && mayGuess(field, export != null)) {
        guess(field);
      }
    }
    checkRequired();
    if (export == null) {
      checkCardIsNotAnIndex();
      fields.forEach(this::checkUnits);
    }
    return new Mapping(
        columns, fields, given.attributes, given.translations, rivals, guessed, export);
  }

  private @Nullable ExportFormat exportFormat() {
    int column = columns.indexOf(ExportFormat.COLUMN);
    String label = column < 0 || sample.isEmpty() ? "" : sample.get(0).cell(column);
    if (!label.startsWith("cardtrail-")) {
      return null;
    }
    return ExportFormat.labelled(label)
        .orElseThrow(
            () ->
                new CommandFailure(
                    "This version cannot read the export format " + Masking.quote(label) + "."));
  }

  private boolean mayGuess(Field field, boolean export) {
    return switch (field) {
      case RECORDED_AT -> export;
      case AMOUNT ->
          !given.fields.containsKey(Field.DEBIT) && !given.fields.containsKey(Field.CREDIT);
      case DEBIT, CREDIT ->
          !fields.containsKey(Field.AMOUNT)
              && Stream.of(Field.DEBIT, Field.CREDIT)
                  .allMatch(
                      side ->
                          given.decides(side) || !named(ColumnNames.ranks(side).get(0)).isEmpty());
      default -> true;
    };
  }

  private void guess(Field field) {
    for (List<String> names : ColumnNames.ranks(field)) {
      List<Source> candidates =
          field == Field.OCCURRED_AT ? times(named(names)) : sources(named(names));
      if (candidates.isEmpty()) {
        continue;
      }
      Source chosen = fields.get(field);
      if (chosen == null) {
        fields.put(field, candidates.get(0));
        guessed.add(field);
        if (candidates.size() > 1) {
          rivals.put(field, candidates.subList(1, candidates.size()));
        }
      } else {
        notes.accept(
            "Took %s from %s, not from %s; --map %s=COLUMN changes that."
                .formatted(
                    field.text(), chosen.describe(), candidates.get(0).describe(), field.text()));
      }
    }
  }

  /** Joins a column of clock times to each date, and puts the most exact candidate first. */
  private List<Source> times(List<Integer> named) {
    List<Integer> clocks =
        named.stream().filter(column -> values(column).anyMatch(TimeText::isClockAlone)).toList();
    List<List<Integer>> dates = new ArrayList<>();
    named.stream().filter(column -> !clocks.contains(column)).map(List::of).forEach(dates::add);
    List<Integer> parts =
        ColumnNames.DATE_PARTS.stream().flatMap(part -> named(List.of(part)).stream()).toList();
    if (dates.isEmpty() && !clocks.isEmpty() && parts.size() == ColumnNames.DATE_PARTS.size()) {
      dates.add(parts);
    }
    List<Source> times = new ArrayList<>();
    for (List<Integer> date : dates) {
      if (clocks.isEmpty() || hasClock(date.get(0))) {
        times.add(Source.of(date, columns));
      } else {
        for (int clock : clocks) {
          times.add(Source.of(Stream.concat(date.stream(), Stream.of(clock)).toList(), columns));
        }
      }
    }
    times.sort(Comparator.comparing(time -> time.columns().stream().noneMatch(this::hasClock)));
    return times;
  }

  private boolean hasClock(int column) {
    return values(column)
        .map(TimeText::withoutMidnight)
        .anyMatch(text -> text.contains(":") || text.matches("\\d{10,}.*"));
  }

  /** The columns with one of these names, but for those that the user gave to another field. */
  private List<Integer> named(List<String> names) {
    return IntStream.range(0, columns.size())
        .filter(column -> names.contains(CellText.key(columns.get(column))))
        .filter(
            column ->
                given.fields.values().stream().noneMatch(s -> s.columns().equals(List.of(column))))
        .boxed()
        .toList();
  }

  private List<Source> sources(List<Integer> named) {
    return named.stream().map(column -> Source.of(List.of(column), columns)).toList();
  }

  private Stream<String> values(int column) {
    return sample.stream().map(row -> CellText.clean(row.cell(column)));
  }

  private void checkRequired() {
    boolean twoSided = fields.containsKey(Field.DEBIT) || fields.containsKey(Field.CREDIT);
    if (twoSided && fields.containsKey(Field.AMOUNT)) {
      throw new CommandFailure("Map either amount, or debit and credit, not both.");
    }
    List<String> missing =
        Stream.of(Field.CARD, Field.OCCURRED_AT, Field.AMOUNT)
            .filter(field -> !fields.containsKey(field) && !(field.isMoney() && twoSided))
            .map(Field::text)
            .toList();
    if (!missing.isEmpty()) {
      throw new CommandFailure(
          "No column was recognised as %s. Name it with --map %s=COLUMN, or give all rows one value with --set. The file's columns: %s."
              .formatted(
                  String.join(" or ", missing), missing.get(0), MappingOptions.listing(columns)));
    }
    if (!fields.containsKey(Field.CURRENCY) && options.currency == null) {
      throw new CommandFailure(
          "The file names no currency. Give one with --currency, or name its column with --map"
              + " currency=COLUMN.");
    }
    if (options.currency != null && Words.find(Field.CURRENCY, options.currency).isEmpty()) {
      throw new CommandFailure(
          "--currency takes an ISO 4217 code such as EUR, not "
              + Masking.quote(options.currency)
              + ".");
    }
  }

  /** Some data sets number each holder's cards from 0. Taken alone, that would merge holders. */
  private void checkCardIsNotAnIndex() {
    Source card = fields.get(Field.CARD);
    Source holder = fields.get(Field.CUSTOMER_ID);
    if (card != null
        && holder != null
        && guessed.contains(Field.CARD)
        && !sample.isEmpty()
        && values(card.columns().get(0)).allMatch(text -> text.matches("\\d{1,2}"))) {
      throw new CommandFailure(
          "%1$s may only count the cards of each %2$s. Say which with --map card=%2$s+%1$s or --map card=%1$s."
              .formatted(card.describe(), holder.describe()));
    }
  }

  /** A wrong unit is a silent factor of 100, so any sign of minor units needs the user's word. */
  private void checkUnits(Field field, Source amount) {
    if (!field.isMoney() || options.units != null || amount.columns().isEmpty()) {
      return;
    }
    boolean namedSo = CellText.key(amount.label()).matches(".*(minor|cents|pence).*");
    boolean likeOurApi =
        columns.contains(Field.OCCURRED_AT.text())
            && (json || columns.contains(Field.RECORDED_AT.text()))
            && !sample.isEmpty()
            && values(amount.columns().get(0)).allMatch(text -> text.matches("\\d+"));
    if (namedSo || likeOurApi) {
      throw new CommandFailure(
          "The column %s may be in minor units, such as cents. Say which with --units minor or --units major."
              .formatted(amount.describe()));
    }
  }
}
