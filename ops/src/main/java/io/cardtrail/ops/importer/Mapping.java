package io.cardtrail.ops.importer;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which columns give which field, and the reading of a row by it.
 *
 * @param rivals columns that could be meant as well as the chosen one, and so must agree with it
 * @param guessed the fields that were recognised by name, not given by the user
 * @param export the format, if the file is one of our own exports
 */
record Mapping(
    List<String> columns,
    Map<Field, Source> fields,
    Map<String, Source> attributes,
    Map<Field, Map<String, String>> translations,
    Map<Field, List<Source>> rivals,
    Set<Field> guessed,
    @Nullable ExportFormat export) {

  /** What databases and data frames write for a missing value. */
  private static final Set<String> MISSING =
      Set.of("null", "NULL", "\\N", "NaN", "N/A", "n/a", "#N/A");

  boolean has(Field field) {
    return fields.containsKey(field);
  }

  /** A field's text in a row; empty when it has none. */
  String text(Field field, Row row) {
    Source source = fields.get(field);
    return source == null ? "" : text(field, source, row);
  }

  String text(Field field, Source source, Row row) {
    String text =
        switch (source.columns().size()) {
          case 0 -> source.label();
          case 1 -> cell(field, row, source.columns().get(0));
          default ->
              join(field, source.columns().stream().map(at -> cell(field, row, at)).toList());
        };
    Map<String, String> words = translations.get(field);
    return words == null ? text : words.getOrDefault(MappingOptions.wordKey(text), text);
  }

  private String cell(Field field, Row row, int column) {
    if (export != null) {
      return export.unguard(row.cell(column));
    }
    String text = CellText.clean(row.cell(column));
    return !isProse(field) && MISSING.contains(text) ? "" : text;
  }

  private static boolean isProse(Field field) {
    return field == Field.MERCHANT_NAME || field == Field.DESCRIPTION || field == Field.ATTRIBUTES;
  }

  private static String join(Field field, List<String> parts) {
    if (isProse(field)) {
      return String.join(" ", parts.stream().filter(part -> !part.isEmpty()).toList());
    }
    if (field == Field.OCCURRED_AT || field == Field.RECORDED_AT) {
      return joinTime(parts);
    }
    if (field.isMoney()) {
      return String.join("", parts);
    }
    // Colons keep user 1's card 11 apart from user 11's card 1; those inside a part are escaped.
    return parts.contains("")
        ? ""
        : String.join(
            ":", parts.stream().map(p -> p.replace("=", "==").replace(":", "=:")).toList());
  }

  /** A date in one part or three, then a clock in one part or as hour, minute and second. */
  private static String joinTime(List<String> parts) {
    int dateParts = parts.size() >= 3 && parts.get(0).length() <= 4 ? 3 : 1;
    List<String> clock = new ArrayList<>(parts.subList(dateParts, parts.size()));
    boolean inPieces = clock.size() > 1 && !clock.get(0).contains(":");
    if (inPieces) {
      clock.replaceAll(part -> part.length() == 1 ? "0" + part : part);
    }
    String date = String.join("-", parts.subList(0, dateParts));
    String rest = String.join(inPieces ? ":" : " ", clock);
    return ((TimeText.isClockAlone(rest) ? TimeText.withoutMidnight(date) : date) + " " + rest)
        .strip();
  }

  /** The choice, line by line, and the columns that it leaves behind. */
  List<String> describe() {
    List<String> lines = new ArrayList<>();
    fields.forEach((field, source) -> lines.add(line(field.text(), source)));
    attributes.forEach((name, source) -> lines.add(line("attributes." + name, source)));
    List<String> unmapped = new ArrayList<>();
    for (int column = 0; column < columns.size(); column++) {
      String name = columns.get(column);
      if (!isUsed(column) && !(export != null && name.equals(ExportFormat.COLUMN))) {
        unmapped.add(name.isEmpty() ? "(column " + (column + 1) + ")" : Masking.printable(name));
      }
    }
    if (!unmapped.isEmpty()) {
      lines.add("Not stored: " + String.join(", ", unmapped));
    }
    return lines;
  }

  private boolean isUsed(int column) {
    return fields.values().stream().anyMatch(source -> source.columns().contains(column))
        || attributes.values().stream().anyMatch(source -> source.columns().contains(column));
  }

  private static String line(String target, Source source) {
    return "  %-17s <- %s".formatted(target, source.describe());
  }
}
