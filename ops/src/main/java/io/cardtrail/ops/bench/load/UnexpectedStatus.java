package io.cardtrail.ops.bench.load;

import java.io.IOException;

/** An answer other than the one that a request expected. The connection is still sound. */
public final class UnexpectedStatus extends IOException {
  private final int status;

  UnexpectedStatus(Request request, int status, String body) {
    super("%s %s answered %s: %s".formatted(request.method(), request.target(), status, body));
    this.status = status;
  }

  public boolean worthRetrying() {
    return status == 429 || status == 503;
  }
}
