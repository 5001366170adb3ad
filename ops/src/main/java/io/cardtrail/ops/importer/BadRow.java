package io.cardtrail.ops.importer;

import java.util.Optional;
import java.util.function.Function;

/** Why one row cannot be imported. The rest of the file goes on. */
final class BadRow extends RuntimeException {
  private final String reason;

  BadRow(String reason) {
    super(reason, null, false, false);
    this.reason = reason;
  }

  /** For a look at a value whose faults are not this caller's to report. */
  static <T> Optional<T> attempt(Function<String, T> parser, String text) {
    try {
      return text.isEmpty() ? Optional.empty() : Optional.of(parser.apply(text));
    } catch (BadRow unreadable) {
      return Optional.empty();
    }
  }

  String reason() {
    return reason;
  }
}
