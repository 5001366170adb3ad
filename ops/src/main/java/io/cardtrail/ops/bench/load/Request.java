package io.cardtrail.ops.bench.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/**
 * One HTTP request.
 *
 * @param region an index into the endpoints of the store under test
 * @param expectedStatus any other counts as an error, so a write that was only queued is one
 */
public record Request(
    String method, String target, ByteBuffer body, int expectedStatus, int region) {

  public static Request get(String target) {
    return new Request("GET", target, ByteBuffer.allocate(0), 200, 0);
  }

  public static Request post(String target, byte[] json, int expectedStatus) {
    return new Request("POST", target, ByteBuffer.wrap(json), expectedStatus, 0);
  }

  public Request through(int otherRegion) {
    return new Request(method, target, body, expectedStatus, otherRegion);
  }

  /** Offers gzip, because most clients do. */
  ByteBuffer[] encode(Endpoint endpoint) {
    StringBuilder head = new StringBuilder(256);
    head.append(method).append(' ').append(target).append(" HTTP/1.1\r\n");
    head.append("Host: 127.0.0.1\r\nAccept-Encoding: gzip\r\n");
    head.append("Authorization: Bearer ").append(endpoint.apiKey().reveal()).append("\r\n");
    if (body.hasRemaining()) {
      head.append("Content-Type: application/json\r\n");
      head.append("Content-Length: ").append(body.remaining()).append("\r\n");
    }
    return new ByteBuffer[] {UTF_8.encode(head.append("\r\n").toString()), body.duplicate()};
  }
}
