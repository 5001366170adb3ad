package io.cardtrail.service.http;

import io.dropwizard.util.DataSize;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;

/** Collects a request's body with no thread waiting for the client. */
final class RequestBody implements Runnable {
  private final Request request;
  private final int maxBytes;
  private final IntConsumer reserve;
  private final Consumer<ByteBuffer> onBody;
  private final Consumer<Problem> onProblem;
  private byte[] bytes;
  private int length;

  /**
   * Throws a {@link Problem} when the headers already rule the body out.
   *
   * @param reserve is told the size of each buffer before it is made, and may throw a problem
   */
  RequestBody(
      Request request,
      int maxBytes,
      IntConsumer reserve,
      Consumer<ByteBuffer> onBody,
      Consumer<Problem> onProblem) {
    String encoding = request.getHeaders().get(HttpHeader.CONTENT_ENCODING);
    if (encoding != null && !encoding.equalsIgnoreCase("identity")) {
      throw new Problem(ErrorCode.UNSUPPORTED_ENCODING, "Send the body without Content-Encoding");
    }
    if (request.getLength() > maxBytes) {
      throw tooLarge(maxBytes);
    }
    this.request = request;
    this.maxBytes = maxBytes;
    this.reserve = reserve;
    this.onBody = onBody;
    this.onProblem = onProblem;
    this.bytes = new byte[0];
    if (request.getLength() > 0) {
      grow((int) request.getLength());
    }
  }

  /** Reads what has arrived, and goes on when more does. Ends by calling one of the consumers. */
  @Override
  public void run() {
    for (Content.Chunk chunk = request.read(); chunk != null; chunk = request.read()) {
      if (Content.Chunk.isFailure(chunk)) {
        onProblem.accept(
            chunk.getFailure() instanceof TimeoutException
                ? new Problem(ErrorCode.REQUEST_TIMEOUT, "The body stopped arriving")
                : new Problem(ErrorCode.BAD_REQUEST, "The body was cut short or badly framed"));
        return;
      }
      boolean last = chunk.isLast();
      try {
        append(chunk);
      } catch (Problem problem) {
        bytes = new byte[0];
        onProblem.accept(problem);
        return;
      }
      if (last) {
        ByteBuffer body = ByteBuffer.wrap(bytes, 0, length);
        bytes = new byte[0];
        onBody.accept(body);
        return;
      }
    }
    request.demand(this);
  }

  private void append(Content.Chunk chunk) {
    try {
      int needed = length + chunk.remaining();
      if (needed > maxBytes) {
        throw tooLarge(maxBytes);
      }
      if (needed > bytes.length) {
        grow(Math.min(2 * needed, maxBytes));
      }
      chunk.getByteBuffer().get(bytes, length, needed - length);
      length = needed;
    } finally {
      chunk.release();
    }
  }

  private void grow(int size) {
    reserve.accept(size);
    bytes = Arrays.copyOf(bytes, size);
  }

  private static Problem tooLarge(int maxBytes) {
    DataSize size = DataSize.bytes(maxBytes);
    String limit =
        size.toMebibytes() > 0 ? size.toMebibytes() + " MiB" : size.toKibibytes() + " KiB";
    return new Problem(ErrorCode.TOO_LARGE, "This request's body may take at most " + limit);
  }
}
