package io.cardtrail.service.http;

import io.cardtrail.service.domain.Spelled;
import java.util.Locale;

/** Every {@code code} that an error can carry. */
public enum ErrorCode implements Spelled {
  MALFORMED_JSON(400),
  INVALID_PARAMETER(400),
  INVALID_CURSOR(400),
  CARD_NUMBER_IN_PATH(400),
  ANSWER_TOO_LARGE(400),
  BAD_REQUEST(400),
  UNAUTHORIZED(401),
  FORBIDDEN(403),
  NOT_FOUND(404),
  METHOD_NOT_ALLOWED(405),
  REQUEST_TIMEOUT(408),
  NOT_POSSIBLE(409),
  TOO_LARGE(413),
  UNSUPPORTED_ENCODING(415),
  INVALID_FIELD(422),
  ID_REUSED(422),
  OVERLOADED(429),
  INTERNAL_ERROR(500),
  UNAVAILABLE(503),
  QUEUE_FULL(503),
  DRAINING(503),
  DEADLINE_PASSED(504);

  private final int status;
  private final String text = name().toLowerCase(Locale.ROOT).replace('_', '-');

  ErrorCode(int status) {
    this.status = status;
  }

  public int status() {
    return status;
  }

  @Override
  public String text() {
    return text;
  }
}
