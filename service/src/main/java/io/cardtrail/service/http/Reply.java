package io.cardtrail.service.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.cardtrail.service.domain.Answer;
import io.cardtrail.service.domain.Mode;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.PreEncodedHttpField;
import org.eclipse.jetty.server.Response;
import org.jspecify.annotations.Nullable;

/** A whole answer, ready to be sent once. */
final class Reply {
  static final String JSON_TYPE = "application/json";
  static final String PROBLEM_TYPE = "application/problem+json";
  static final String DATACENTER = "Cardtrail-Datacenter";
  static final String MODE = "Cardtrail-Mode";
  static final String PEER_LAG = "Cardtrail-Peer-Lag-Ms";

  private static final HttpField JSON = fixed("Content-Type", JSON_TYPE);
  private static final HttpField PROBLEM = fixed("Content-Type", PROBLEM_TYPE);
  private static final HttpField NO_STORE = fixed("Cache-Control", "no-store");
  private static final HttpField NO_SNIFFING = fixed("X-Content-Type-Options", "nosniff");

  private final int status;
  private final List<ByteBuffer> parts;
  private final List<HttpField> headers = new ArrayList<>();
  private final long length;
  private @Nullable String datacenter;
  private @Nullable Mode mode;

  /** RFC 9457. With no {@code type}, the title is the status's own phrase. */
  record ProblemBody(
      String title,
      int status,
      ErrorCode code,
      String detail,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String field) {}

  private Reply(int status, @Nullable HttpField contentType, List<ByteBuffer> parts) {
    this.status = status;
    this.parts = parts;
    long sum = 0;
    for (ByteBuffer part : parts) {
      sum += part.remaining();
    }
    this.length = sum;
    if (contentType != null) {
      headers.add(contentType);
    }
  }

  static Reply ok(Object value) {
    return json(HttpStatus.OK_200, Json.write(value));
  }

  static Reply json(int status, byte[] json) {
    return new Reply(status, JSON, List.of(ByteBuffer.wrap(json)));
  }

  /** JSON in pieces, which are not copied. */
  static Reply ofParts(List<ByteBuffer> parts) {
    return new Reply(HttpStatus.OK_200, JSON, parts);
  }

  static Reply noContent() {
    return new Reply(HttpStatus.NO_CONTENT_204, null, List.of());
  }

  static Reply of(Problem problem) {
    return of(problem.code().status(), problem);
  }

  static Reply of(int status, Problem problem) {
    ProblemBody body =
        new ProblemBody(
            HttpStatus.getMessage(status),
            status,
            problem.code(),
            problem.detail(),
            problem.field());
    Reply reply = new Reply(status, PROBLEM, List.of(ByteBuffer.wrap(Json.write(body))));
    if (status == HttpStatus.UNAUTHORIZED_401) {
      return reply.with("WWW-Authenticate", "Bearer");
    }
    return isWorthRetrying(status) ? reply.with("Retry-After", "1") : reply;
  }

  static boolean isWorthRetrying(int status) {
    return status == HttpStatus.TOO_MANY_REQUESTS_429
        || status == HttpStatus.SERVICE_UNAVAILABLE_503;
  }

  Reply with(String header, String value) {
    headers.add(new HttpField(header, value));
    return this;
  }

  /** Names who answered a read. */
  Reply from(Answer<?> answer) {
    return from(answer.datacenter(), answer.mode())
        .with(PEER_LAG, Long.toString(answer.peerLagMs()));
  }

  Reply from(@Nullable String answeringDatacenter, Mode answeringMode) {
    datacenter = answeringDatacenter;
    mode = answeringMode;
    if (answeringDatacenter != null) {
      with(DATACENTER, answeringDatacenter);
    }
    return with(MODE, answeringMode.text());
  }

  void writeHead(Response response) {
    response.setStatus(status);
    headers.forEach(response.getHeaders()::add);
    response.getHeaders().put(NO_STORE).put(NO_SNIFFING).put(HttpHeader.CONTENT_LENGTH, length);
  }

  int status() {
    return status;
  }

  List<ByteBuffer> parts() {
    return parts;
  }

  long length() {
    return length;
  }

  @Nullable String datacenter() {
    return datacenter;
  }

  @Nullable Mode mode() {
    return mode;
  }

  private static HttpField fixed(String name, String value) {
    return new PreEncodedHttpField(HttpHeader.CACHE.get(name), name, value);
  }
}
