package io.cardtrail.ops.importer;

/** Why one row cannot be imported. The rest of the file goes on. */
final class BadRow extends RuntimeException {
  private final String reason;

  BadRow(String reason) {
    super(reason, null, false, false);
    this.reason = reason;
  }

  String reason() {
    return reason;
  }
}
