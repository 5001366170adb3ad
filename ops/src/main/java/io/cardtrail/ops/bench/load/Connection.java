package io.cardtrail.ops.bench.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import io.cardtrail.ops.cluster.Member;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpParser;
import org.eclipse.jetty.http.HttpVersion;
import org.eclipse.jetty.util.BufferUtil;
import org.jspecify.annotations.Nullable;

/**
 * One keep-alive HTTP/1.1 connection, for one thread. The load shares its cores with the stores, so
 * this is a socket and Jetty's parser, with no thread hand-off and no copy of an unwanted body.
 */
final class Connection implements Closeable {
  private static final long SILENCE_LIMIT_MILLIS = 60_000;
  private static final int BUFFER_BYTES = 256 * 1024;

  private final Endpoint endpoint;
  private final SocketChannel channel;
  private final Selector selector;
  private final SelectionKey key;
  private final ByteBuffer input = ByteBuffer.allocateDirect(BUFFER_BYTES);
  private final Answer answer = new Answer();
  private final HttpParser parser = new HttpParser(answer);

  Connection(Endpoint endpoint) throws IOException {
    this.endpoint = endpoint;
    channel = SocketChannel.open(Member.socketAddress(endpoint.port()));
    channel.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
    selector = Selector.open();
    key = channel.register(selector, SelectionKey.OP_READ);
  }

  /** Returns the answer's body if it is to be kept, and otherwise nothing. */
  byte[] exchange(Request request, boolean keepBody) throws IOException {
    write(request.encode(endpoint));
    answer.expect(request.expectedStatus(), keepBody);
    parser.reset();
    while (!answer.complete) {
      await(SelectionKey.OP_READ);
      if (channel.read(input.clear()) < 0) {
        throw new EOFException("the server closed the connection");
      }
      parser.parseNext(input.flip());
      if (answer.fault != null) {
        throw new IOException("the answer is not HTTP: " + answer.fault);
      }
    }
    if (answer.status != request.expectedStatus()) {
      String body = Ascii.truncate(answer.body.toString(UTF_8), 300, "...");
      throw new UnexpectedStatus(request, answer.status, body);
    }
    return answer.body.toByteArray();
  }

  /** False after a broken exchange, or once the server has said that it will close. */
  boolean isReusable() {
    return answer.complete && !answer.closing;
  }

  private void write(ByteBuffer[] parts) throws IOException {
    answer.complete = false;
    channel.write(parts);
    while (parts[0].hasRemaining() || parts[1].hasRemaining()) {
      await(SelectionKey.OP_WRITE);
      channel.write(parts);
    }
  }

  private void await(int operation) throws IOException {
    key.interestOps(operation);
    if (selector.select(ready -> {}, SILENCE_LIMIT_MILLIS) == 0) {
      throw new SocketTimeoutException("the server was silent for a minute");
    }
  }

  @Override
  public void close() throws IOException {
    try (channel) {
      selector.close();
    }
  }

  private static final class Answer implements HttpParser.ResponseHandler {
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();
    private int expectedStatus;
    private boolean keepBody;
    private int status;
    private boolean complete;
    private boolean closing;
    private @Nullable String fault;

    void expect(int expected, boolean keep) {
      body.reset();
      expectedStatus = expected;
      keepBody = keep;
    }

    @Override
    public void startResponse(HttpVersion version, int code, String reason) {
      status = code;
    }

    @Override
    public void parsedHeader(HttpField field) {
      closing |= field.is("Connection") && field.contains("close");
    }

    @Override
    public boolean headerComplete() {
      return false;
    }

    @Override
    public boolean content(ByteBuffer part) {
      if (keepBody || status != expectedStatus) {
        body.writeBytes(BufferUtil.toArray(part));
      }
      return false;
    }

    @Override
    public boolean contentComplete() {
      return false;
    }

    @Override
    public boolean messageComplete() {
      complete = true;
      return true;
    }

    @Override
    public void earlyEOF() {
      fault = "it ends early";
    }

    @Override
    public void badMessage(HttpException failure) {
      fault = "status " + failure.getCode() + ", " + failure.getReason();
    }
  }
}
