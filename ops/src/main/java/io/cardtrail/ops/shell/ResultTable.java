package io.cardtrail.ops.shell;

import com.datastax.oss.driver.api.core.cql.ColumnDefinitions;
import com.datastax.oss.driver.api.core.cql.Row;
import io.cardtrail.service.json.Timestamps;
import java.io.PrintWriter;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jline.utils.AttributedString;

/** One page of rows as text. */
final class ResultTable {
  private static final int BLOB_PREVIEW_BYTES = 16;

  /** What could move the cursor, start an escape sequence or reorder a line. */
  private static final Pattern CONTROLS =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]");

  private final List<String> header;
  private final List<List<String>> rows = new ArrayList<>();

  ResultTable(List<String> header) {
    this.header = header.stream().map(ResultTable::visible).toList();
  }

  static ResultTable of(ColumnDefinitions columns, List<Row> page, boolean wholeBlobs) {
    List<String> names = new ArrayList<>();
    columns.forEach(column -> names.add(column.getName().asInternal()));
    ResultTable table = new ResultTable(names);
    for (Row row : page) {
      table.add(IntStream.range(0, row.size()).mapToObj(i -> cell(row, i, wholeBlobs)).toList());
    }
    return table;
  }

  void add(List<String> cells) {
    rows.add(cells.stream().map(ResultTable::visible).toList());
  }

  void print(PrintWriter out) {
    int[] widths = header.stream().mapToInt(ResultTable::width).toArray();
    for (List<String> row : rows) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], width(row.get(i)));
      }
    }
    out.println(line(header, widths));
    StringJoiner rule = new StringJoiner("+");
    IntStream.of(widths).forEach(width -> rule.add("-".repeat(width + 2)));
    out.println(rule);
    rows.forEach(row -> out.println(line(row, widths)));
  }

  /** Prints a line for each column, for tables that are wider than the terminal. */
  void printExpanded(PrintWriter out, long firstNumber) {
    int[] widths = {header.stream().mapToInt(ResultTable::width).max().orElse(0), 0};
    long number = firstNumber;
    for (List<String> row : rows) {
      out.println("@ Row " + number++);
      for (int i = 0; i < header.size(); i++) {
        out.println(line(List.of(header.get(i), row.get(i)), widths));
      }
    }
  }

  private static String line(List<String> cells, int[] widths) {
    StringJoiner line = new StringJoiner(" | ", " ", "");
    for (int i = 0; i < cells.size(); i++) {
      String cell = cells.get(i);
      line.add(i == cells.size() - 1 ? cell : cell + " ".repeat(widths[i] - width(cell)));
    }
    return line.toString();
  }

  private static String cell(Row row, int column, boolean wholeBlobs) {
    Object value = row.isNull(column) ? null : row.getObject(column);
    if (value == null) {
      return "null";
    }
    if (value instanceof String || value instanceof LocalDate) {
      return value.toString();
    }
    if (value instanceof Instant instant) {
      // A query can give any instant, and the API's form has four digits for the year.
      String plain = instant.toString();
      return Character.isDigit(plain.charAt(0)) ? Timestamps.format(instant.toEpochMilli()) : plain;
    }
    if (value instanceof ByteBuffer blob && !wholeBlobs && blob.remaining() > BLOB_PREVIEW_BYTES) {
      byte[] start = new byte[BLOB_PREVIEW_BYTES];
      blob.get(blob.position(), start);
      return "0x" + HexFormat.of().formatHex(start) + "... (" + blob.remaining() + " bytes)";
    }
    return row.codecRegistry().codecFor(row.getType(column)).format(value);
  }

  /** Stored text comes from clients, so it must not be able to drive the operator's terminal. */
  static String visible(String text) {
    return CONTROLS
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    "\\u" + HexFormat.of().toHexDigits(found.group().charAt(0))));
  }

  private static int width(String text) {
    return new AttributedString(text).columnLength();
  }
}
