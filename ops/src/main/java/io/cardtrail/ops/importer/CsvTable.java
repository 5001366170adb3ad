package io.cardtrail.ops.importer;

import static java.util.Comparator.comparingLong;

import com.google.common.io.CharSource;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.cardtrail.ops.CommandFailure;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A CSV file. Its separator and header are the pair that shows the most known column names. */
final class CsvTable implements Table {
  private static final int SAMPLE_ROWS = 100;

  // The parser closes an open quote at the end of its input, and so would hide the rows after a
  // stray one. This line is appended to the input: if it does not come back alone, that happened.
  private static final String END = "\uFFFFend";

  private enum Separator {
    COMMAS(','),
    SEMICOLONS(';'),
    TABS('\t'),
    BARS('|');

    private final char character;

    Separator(char character) {
      this.character = character;
    }
  }

  /** One way to read the start of a file. {@code usualWidth} is that of most rows. */
  private record Layout(Separator separator, Row header, long knownNames, int usualWidth) {}

  private final InputFile file;
  private final Layout layout;
  private final List<String> columns;

  private CsvTable(InputFile file, Layout layout) {
    this.file = file;
    this.layout = layout;
    this.columns = layout.header().cells().stream().map(CellText::clean).toList();
  }

  static CsvTable open(InputFile file, Predicate<String> isColumnName) {
    return Stream.of(Separator.values())
        .flatMap(separator -> layouts(file, separator, isColumnName))
        .filter(layout -> layout.knownNames() > 0 || width(layout.header()) >= layout.usualWidth())
        .max(comparingLong(Layout::knownNames).thenComparingInt(Layout::usualWidth))
        .map(layout -> new CsvTable(file, layout))
        .orElseThrow(() -> new CommandFailure(file.path() + " has no header row."));
  }

  private static Stream<Layout> layouts(
      InputFile file, Separator separator, Predicate<String> isColumnName) {
    List<Row> sample = new ArrayList<>();
    // Broken quoting only ends the sample: under the right separator, the first scan reports it.
    var unused = read(file, separator, row -> sample.add(row) && sample.size() < SAMPLE_ROWS);
    List<Integer> widths = new ArrayList<>(sample.stream().map(CsvTable::width).toList());
    Collections.reverse(widths);
    int usualWidth =
        widths.stream().max(comparingLong(width -> Collections.frequency(widths, width))).orElse(0);
    return sample.stream()
        .map(row -> new Layout(separator, row, knownNames(row, isColumnName), usualWidth));
  }

  /** One alone proves nothing: "credit" is a value as often as a name. */
  private static long knownNames(Row row, Predicate<String> isColumnName) {
    long count = row.cells().stream().map(CellText::clean).filter(isColumnName).count();
    return count > 1 ? count : 0;
  }

  @Override
  public String describe() {
    return "CSV with "
        + layout.separator().name().toLowerCase(Locale.ROOT)
        + ", header on line "
        + layout.header().line();
  }

  @Override
  public List<String> columns() {
    return columns;
  }

  @Override
  public boolean impliesDecimalPoint() {
    return false;
  }

  @Override
  public void scan(Predicate<Row> visitor) {
    Row header = layout.header();
    long brokenLine =
        read(
            file,
            layout.separator(),
            row -> {
              if (row.line() < header.line()) {
                return isTitle(row)
                    || visitor.test(
                        new Row(row.line(), row.cells(), "the row stands above the header"));
              }
              return row.cells().equals(header.cells()) || visitor.test(checkWidth(row));
            });
    if (brokenLine > 0) {
      throw new CommandFailure(
          "The quotes in the row at or just after line "
              + brokenLine
              + " do not pair up, so the rows after it cannot be told apart. Write a quote inside"
              + " a quoted cell twice.");
    }
  }

  /** A row with a date, an amount and more may be a transaction, and is never skipped unseen. */
  private static boolean isTitle(Row row) {
    List<String> cells =
        row.cells().stream().map(CellText::clean).filter(cell -> !cell.isEmpty()).toList();
    return cells.size() < 3
        || cells.stream().allMatch(cell -> BadRow.attempt(TimeText::parse, cell).isEmpty())
        || cells.stream()
            .flatMap(cell -> BadRow.attempt(AmountText::parse, cell).stream())
            .allMatch(amount -> amount.provenMark().isEmpty());
  }

  /** Another width means shifted or missing cells, unless the file's rows all end that way. */
  private Row checkWidth(Row row) {
    int width = width(row);
    int shared = Math.min(width, columns.size());
    boolean fits =
        width == columns.size()
            || (width == layout.usualWidth()
                && isBlank(row.cells().subList(shared, width))
                && isBlank(columns.subList(shared, columns.size())));
    return fits
        ? row
        : new Row(
            row.line(),
            row.cells(),
            "the row has " + width + " cells and the header has " + columns.size());
  }

  /** Returns the line at which the quoting breaks, or 0. */
  private static long read(InputFile file, Separator separator, Predicate<Row> visitor) {
    long line = 0;
    try (CsvReader<CsvRecord> records = parser(file, separator)) {
      for (CsvRecord next : records) {
        List<String> cells = next.getFields();
        line = next.getStartingLineNumber();
        if (cells.get(cells.size() - 1).endsWith(END)) {
          return cells.equals(List.of(END)) ? 0 : line;
        }
        if (!isBlank(cells) && !visitor.test(new Row(line, cells, null))) {
          return 0;
        }
      }
      return line;
    } catch (CsvParseException e) {
      return line + 1;
    } catch (IOException e) {
      throw file.failure(e);
    } catch (UncheckedIOException e) {
      throw file.failure(Objects.requireNonNull(e.getCause()));
    }
  }

  private static CsvReader<CsvRecord> parser(InputFile file, Separator separator)
      throws IOException {
    CharSource text =
        new CharSource() {
          @Override
          public Reader openStream() throws IOException {
            return file.open();
          }
        };
    return CsvReader.builder()
        .fieldSeparator(separator.character)
        .skipEmptyLines(false)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .trimWhitespacesAroundQuotes(true)
        .maxBufferSize(InputFile.MAX_LINE_CHARS)
        .ofCsvRecord(CharSource.concat(text, CharSource.wrap("\n" + END)).openStream());
  }

  private static int width(Row row) {
    return row.cells().size();
  }

  private static boolean isBlank(List<String> cells) {
    return cells.stream().allMatch(cell -> CellText.clean(cell).isEmpty());
  }
}
