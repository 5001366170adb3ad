package io.cardtrail.service.http;

import java.nio.ByteBuffer;
import java.util.Iterator;
import org.eclipse.jetty.io.ArrayByteBufferPool;
import org.eclipse.jetty.io.ByteBufferPool;
import org.eclipse.jetty.io.RetainableByteBuffer;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.IteratingNestedCallback;

/**
 * Sends a reply with no thread waiting for the client. Its parts are gathered into one direct
 * buffer at a time: that is the copy the JDK would make anyway, and most replies take one write.
 */
final class ReplySender extends IteratingNestedCallback {
  private static final int MAX_WRITE_BYTES = 256 * 1024;
  private static final int MIN_BUFFER_BYTES = 4 * 1024;
  private static final long MAX_IDLE_BYTES = 32L * 1024 * 1024;
  private static final ByteBufferPool BUFFERS =
      new ArrayByteBufferPool.Quadratic(
          MIN_BUFFER_BYTES, MAX_WRITE_BYTES, Integer.MAX_VALUE, MAX_IDLE_BYTES, MAX_IDLE_BYTES);

  private final Response response;
  private final Iterator<ByteBuffer> parts;
  private final RetainableByteBuffer pooled;
  private ByteBuffer part = BufferUtil.EMPTY_BUFFER;
  private long unsentBytes;
  private boolean wroteLast;

  private ReplySender(Reply reply, Response response, Callback done) {
    super(done);
    this.response = response;
    this.parts = reply.parts().iterator();
    this.unsentBytes = reply.length();
    this.pooled = BUFFERS.acquire((int) Math.max(1, Math.min(unsentBytes, MAX_WRITE_BYTES)), true);
  }

  static void send(Reply reply, Response response, Callback done) {
    reply.writeHead(response);
    new ReplySender(reply, response, done).iterate();
  }

  @Override
  protected Action process() {
    if (wroteLast) {
      return Action.SUCCEEDED;
    }
    ByteBuffer buffer = pooled.getByteBuffer().clear();
    while (unsentBytes > 0 && buffer.hasRemaining()) {
      if (!part.hasRemaining()) {
        part = parts.next();
      }
      unsentBytes -= BufferUtil.put(part, buffer);
    }
    wroteLast = unsentBytes == 0;
    response.write(wroteLast, buffer.flip(), this);
    return Action.SCHEDULED;
  }

  @Override
  protected void onCompleteSuccess() {
    pooled.release();
    super.onCompleteSuccess();
  }

  @Override
  protected void onCompleteFailure(Throwable cause) {
    pooled.release();
    super.onCompleteFailure(cause);
  }
}
