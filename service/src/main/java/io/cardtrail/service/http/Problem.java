package io.cardtrail.service.http;

import io.cardtrail.service.domain.CardNumbers;
import io.cardtrail.service.domain.InvalidField;
import io.cardtrail.service.domain.Refusal;
import org.jspecify.annotations.Nullable;

/** An error for the client. It never repeats a value that the client sent. */
public final class Problem extends RuntimeException {
  private static final int MAX_QUOTED_CHARACTERS = 64;

  private final ErrorCode code;
  private final String detail;
  private final @Nullable String field;

  Problem(ErrorCode code, String detail) {
    this(code, detail, null);
  }

  Problem(ErrorCode code, String detail, @Nullable String field) {
    super(detail, null, false, false);
    this.code = code;
    this.detail = detail;
    this.field = field;
  }

  static Problem of(ErrorCode code, InvalidField invalid) {
    return new Problem(code, String.valueOf(invalid.getMessage()), invalid.field());
  }

  static Problem of(Refusal refusal) {
    ErrorCode code =
        switch (refusal.reason()) {
          case UNAVAILABLE -> ErrorCode.UNAVAILABLE;
          case OVERLOADED -> ErrorCode.OVERLOADED;
          case QUEUE_FULL -> ErrorCode.QUEUE_FULL;
          case DRAINING -> ErrorCode.DRAINING;
          case DEADLINE_PASSED -> ErrorCode.DEADLINE_PASSED;
          case ANSWER_TOO_LARGE -> ErrorCode.ANSWER_TOO_LARGE;
          case NOT_POSSIBLE -> ErrorCode.NOT_POSSIBLE;
        };
    return new Problem(code, String.valueOf(refusal.getMessage()));
  }

  static Problem invalidParameter(String name, String rule) {
    return new Problem(ErrorCode.INVALID_PARAMETER, name + " " + rule, name);
  }

  /** A name that the client made up, in a form that is safe to send back. */
  static String quote(String name) {
    int[] start = CardNumbers.mask(name).codePoints().limit(MAX_QUOTED_CHARACTERS).toArray();
    return new String(start, 0, start.length);
  }

  public ErrorCode code() {
    return code;
  }

  public String detail() {
    return detail;
  }

  public @Nullable String field() {
    return field;
  }
}
