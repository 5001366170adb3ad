package io.cardtrail.service.http;

import io.dropwizard.util.DataSize;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;

/** Collects a request's body with no thread waiting for the client. */
final class RequestBody implements Runnable {
  private final Request request;
  private final int maxBytes;
  private final Consumer<ByteBuffer> onBody;
  private final Consumer<Problem> onProblem;
  private byte[] bytes;
  private int length;

  /** Throws a {@link Problem} when the headers already rule the body out. */
  RequestBody(
      Request request, int maxBytes, Consumer<ByteBuffer> onBody, Consumer<Problem> onProblem) {
    String encoding = request.getHeaders().get(HttpHeader.CONTENT_ENCODING);
    if (encoding != null && !encoding.equalsIgnoreCase("identity")) {
      throw new Problem(ErrorCode.UNSUPPORTED_ENCODING, "Send the body without Content-Encoding");
    }
    if (request.getLength() > maxBytes) {
      throw tooLarge(maxBytes);
    }
    this.request = request;
    this.maxBytes = maxBytes;
    this.onBody = onBody;
    this.onProblem = onProblem;
    this.bytes = new byte[0];
  }

  /** The most that this body can come to. */
  long boundBytes() {
    return request.getLength() < 0 ? maxBytes : request.getLength();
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
      boolean fits = append(chunk.getByteBuffer());
      chunk.release();
      if (!fits) {
        onProblem.accept(tooLarge(maxBytes));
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

  private boolean append(ByteBuffer more) {
    int needed = length + more.remaining();
    if (needed > maxBytes) {
      return false;
    }
    if (needed > bytes.length) {
      long room = request.getLength() < 0 ? 2L * needed : request.getLength();
      bytes = Arrays.copyOf(bytes, (int) Math.min(room, maxBytes));
    }
    more.get(bytes, length, needed - length);
    length = needed;
    return true;
  }

  private static Problem tooLarge(int maxBytes) {
    DataSize size = DataSize.bytes(maxBytes);
    String limit =
        size.toMebibytes() > 0 ? size.toMebibytes() + " MiB" : size.toKibibytes() + " KiB";
    return new Problem(ErrorCode.TOO_LARGE, "This request's body may take at most " + limit);
  }
}
