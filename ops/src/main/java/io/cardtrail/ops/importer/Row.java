package io.cardtrail.ops.importer;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One record of a file.
 *
 * @param line where it starts, counted from 1
 * @param fault why the cells cannot be matched to the columns, if they cannot
 */
record Row(long line, List<String> cells, @Nullable String fault) {

  String cell(int column) {
    return column < cells.size() ? cells.get(column) : "";
  }

  /** One of its values, ready for a message. */
  String example(String value) {
    return Masking.quote(value) + " on line " + line;
  }
}
