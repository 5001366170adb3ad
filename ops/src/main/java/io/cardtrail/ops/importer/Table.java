package io.cardtrail.ops.importer;

import java.util.List;
import java.util.function.Predicate;

/** A file seen as named columns and rows of text. Each scan reads the file anew. */
interface Table {
  /** What kind of file it is, for the user. */
  String describe();

  List<String> columns();

  /** Whether the file's kind tells that the point in {@code 1.250} is a decimal point. */
  boolean impliesDecimalPoint();

  /** Shows the rows that are not empty to a visitor, for as long as it answers true. */
  void scan(Predicate<Row> visitor);

  static Table open(InputFile file, Predicate<String> isColumnName) {
    return file.startsLikeJson() ? new JsonLinesTable(file) : CsvTable.open(file, isColumnName);
  }
}
