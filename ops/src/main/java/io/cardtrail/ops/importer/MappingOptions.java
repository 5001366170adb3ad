package io.cardtrail.ops.importer;

import com.google.common.base.Splitter;
import io.cardtrail.ops.CommandFailure;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The user's {@code --map}, {@code --set} and {@code --value}, checked against a file's columns.
 */
final class MappingOptions {
  private static final String ATTRIBUTE = Field.ATTRIBUTES.text() + ".";

  final Map<Field, Source> fields = new EnumMap<>(Field.class);
  final Set<Field> leftOut = EnumSet.noneOf(Field.class);
  final Map<String, Source> attributes = new TreeMap<>();

  /** For each field, values by {@link #wordKey}. */
  final Map<Field, Map<String, String>> translations = new EnumMap<>(Field.class);

  private final List<String> columns;

  MappingOptions(ImportOptions options, List<String> columns) {
    this.columns = columns;
    for (String map : options.maps) {
      List<String> pair = split(map, '=', "--map takes FIELD=COLUMN");
      if (pair.get(1).isEmpty()) {
        leftOut.add(field(pair.get(0)));
      } else {
        assign(pair.get(0), source(pair.get(1)));
      }
    }
    for (String constant : options.constants) {
      List<String> pair = split(constant, '=', "--set takes FIELD=VALUE");
      assign(pair.get(0), Source.constant(pair.get(1)));
    }
    for (String translation : options.translations) {
      String usage = "--value takes FIELD:WORD=VALUE";
      List<String> target = split(translation, ':', usage);
      List<String> pair = split(target.get(1), '=', usage);
      translations
          .computeIfAbsent(field(target.get(0)), field -> new HashMap<>())
          .put(wordKey(pair.get(0)), pair.get(1));
    }
  }

  /** Tells a header's cells: the usual names, and those that the user mentions. */
  static Predicate<String> columnNames(ImportOptions options) {
    Set<String> mentioned =
        options.maps.stream()
            .map(map -> map.substring(map.indexOf('=') + 1))
            .flatMap(names -> Splitter.on('+').splitToStream(names))
            .map(CellText::key)
            .filter(key -> !key.isEmpty())
            .collect(Collectors.toSet());
    return name -> ColumnNames.isKnown(name) || mentioned.contains(CellText.key(name));
  }

  static String wordKey(String word) {
    return word.toLowerCase(Locale.ROOT);
  }

  static String listing(List<String> columns) {
    return columns.stream().map(Masking::quote).collect(Collectors.joining(", "));
  }

  boolean decides(Field field) {
    return fields.containsKey(field) || leftOut.contains(field);
  }

  private void assign(String target, Source source) {
    Source earlier =
        target.startsWith(ATTRIBUTE)
            ? attributes.put(target.substring(ATTRIBUTE.length()), source)
            : fields.put(field(target), source);
    if (earlier != null) {
      throw new CommandFailure(Masking.quote(target) + " is given twice in --map and --set.");
    }
  }

  private Source source(String names) {
    List<String> parts =
        columns.contains(names)
            ? List.of(names)
            : Splitter.on('+').trimResults().splitToList(names);
    return Source.of(parts.stream().map(this::column).toList(), columns);
  }

  private int column(String name) {
    List<Integer> found = find(name::equals);
    if (found.isEmpty()) {
      found = find(column -> CellText.key(column).equals(CellText.key(name)));
    }
    if (found.size() != 1) {
      throw new CommandFailure(
          "--map names the column %s, and the file has %s. Its columns: %s."
              .formatted(
                  Masking.quote(name), found.isEmpty() ? "none" : "several", listing(columns)));
    }
    return found.get(0);
  }

  private List<Integer> find(Predicate<String> name) {
    return IntStream.range(0, columns.size())
        .filter(i -> name.test(columns.get(i)))
        .boxed()
        .toList();
  }

  private static Field field(String name) {
    return Arrays.stream(Field.values())
        .filter(field -> CellText.key(field.text()).equals(CellText.key(name)))
        .findFirst()
        .orElseThrow(
            () ->
                new CommandFailure(
                    "There is no field %s. The fields: %s, and attributes.NAME."
                        .formatted(
                            Masking.quote(name),
                            String.join(
                                ", ", Arrays.stream(Field.values()).map(Field::text).toList()))));
  }

  private static List<String> split(String option, char at, String usage) {
    List<String> pair = Splitter.on(at).limit(2).trimResults().splitToList(option);
    if (pair.size() < 2) {
      throw new CommandFailure(usage + ", not " + Masking.quote(option) + ".");
    }
    return pair;
  }
}
