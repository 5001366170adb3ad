package io.cardtrail.ops.importer;

import java.util.List;

/**
 * Where a value comes from: one column, several joined, or with no column a constant.
 *
 * @param label the columns' names, or the constant
 */
record Source(List<Integer> columns, String label) {

  static Source constant(String value) {
    return new Source(List.of(), value);
  }

  static Source of(List<Integer> columns, List<String> names) {
    return new Source(columns, String.join("+", columns.stream().map(names::get).toList()));
  }

  String describe() {
    return columns.isEmpty() ? "always " + Masking.quote(label) : Masking.printable(label);
  }
}
