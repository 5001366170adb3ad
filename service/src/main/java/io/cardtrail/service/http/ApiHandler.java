package io.cardtrail.service.http;

import static java.util.stream.Collectors.joining;

import com.codahale.metrics.MetricRegistry;
import io.cardtrail.service.domain.InvalidField;
import io.cardtrail.service.domain.Mode;
import io.cardtrail.service.domain.Refusal;
import io.cardtrail.service.latency.Latencies;
import io.cardtrail.service.latency.Operation;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes each API request through key, body, admission, action and reply, and passes other requests
 * on to Dropwizard's servlets. A request holds a thread only while its action runs.
 */
final class ApiHandler extends Handler.Wrapper {
  private static final Logger LOG = LoggerFactory.getLogger(ApiHandler.class);

  /** Dropwizard's name for the connectors of the admin port. */
  private static final String ADMIN_CONNECTOR = "admin";

  /** A body up to this size costs about what its connection does, and needs no budget. */
  private static final int SMALL_BODY_BYTES = 64 * 1024;

  /** A batch takes its bytes, its parsed items and the core's encoding of them. */
  private static final int HEAP_PER_REQUEST_BYTE = 4;

  private static final long MAX_DISCARDED_BYTES = 4L * BatchItems.MAX_BYTES;

  /**
   * A refusal is sent at once, and then its connection rests. Clients that ask again without a
   * pause would otherwise have the server spend all its time refusing.
   */
  private static final Duration REST_AFTER_REFUSAL = Duration.ofMillis(50);

  private final List<Route> routes;
  private final ApiKeys keys;
  private final Latencies latencies;
  private final Admission admission;
  private final ByteBudget receiving;
  private final ByteBudget sending;

  ApiHandler(
      List<Route> routes,
      ApiKeys keys,
      Limits limits,
      Latencies latencies,
      MetricRegistry metrics) {
    this.routes = List.copyOf(routes);
    this.keys = keys;
    this.latencies = latencies;
    this.admission = new Admission(limits);
    this.receiving = new ByteBudget(limits.transferMemory().toBytes(), System::nanoTime);
    this.sending = new ByteBudget(limits.transferMemory().toBytes(), System::nanoTime);
    metrics.registerGauge("cardtrail.http.receiving.bytes", receiving::usedBytes);
    metrics.registerGauge("cardtrail.http.sending.bytes", sending::usedBytes);
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws Exception {
    String path = request.getHttpURI().getDecodedPath();
    if (path == null
        || !(path.startsWith("/v1/") || path.equals(OpenApi.PATH))
        || ADMIN_CONNECTOR.equals(request.getConnectionMetaData().getConnector().getName())) {
      return super.handle(request, response, callback);
    }
    new Exchange(request, response, callback, Route.segmentsOf(path)).start();
    return true;
  }

  private @Nullable Route find(String method, List<String> segments) {
    // Jetty leaves the body out of an answer to HEAD.
    String wanted = method.equals("HEAD") ? "GET" : method;
    for (Route route : routes) {
      if (route.method().equals(wanted) && route.matches(segments)) {
        return route;
      }
    }
    return null;
  }

  private Reply noRoute(List<String> segments) {
    String allowed =
        routes.stream()
            .filter(route -> route.matches(segments))
            .map(Route::method)
            .collect(joining(", "));
    return allowed.isEmpty()
        ? Reply.of(JettyErrors.noSuchPath())
        : Reply.of(new Problem(ErrorCode.METHOD_NOT_ALLOWED, "This path takes " + allowed))
            .with("Allow", allowed);
  }

  private static Reply failure(Throwable thrown) {
    if (thrown instanceof Problem problem) {
      return Reply.of(problem);
    }
    if (thrown instanceof Refusal refusal) {
      return Reply.of(Problem.of(refusal));
    }
    if (thrown instanceof InvalidField invalid) {
      return Reply.of(Problem.of(ErrorCode.INVALID_FIELD, invalid));
    }
    LOG.error("A request failed", thrown);
    return Reply.of(JettyErrors.internal());
  }

  /** One request. Its steps may run on different threads, but one after another. */
  private final class Exchange {
    private final Request request;
    private final Response response;
    private final Callback callback;
    private final List<String> segments;
    private final @Nullable Route route;
    private ByteBudget.@Nullable Share share;
    private long discardedBytes;

    Exchange(Request request, Response response, Callback callback, List<String> segments) {
      this.request = request;
      this.response = response;
      this.callback = callback;
      this.segments = segments;
      this.route = find(request.getMethod(), segments);
    }

    void start() {
      Runnable next;
      try {
        next = prepare();
      } catch (Problem problem) {
        next = () -> send(Reply.of(problem));
      }
      next.run();
    }

    private Runnable prepare() {
      Route found = route;
      Set<Scope> scopes =
          found != null && found.scopes().isEmpty()
              ? Set.of()
              : keys.scopesOf(request.getHeaders().get(HttpHeader.AUTHORIZATION));
      if (found == null) {
        return () -> send(noRoute(segments));
      }
      if (!found.scopes().isEmpty() && Collections.disjoint(scopes, found.scopes())) {
        throw new Problem(
            ErrorCode.FORBIDDEN,
            found.scopes().stream()
                .map(Scope::text)
                .collect(joining(" or ", "This request needs a key with the scope ", "")));
      }
      Route.Body expected = found.body();
      if (expected == null) {
        return () -> send(act(found, scopes, BufferUtil.EMPTY_BUFFER));
      }
      return new RequestBody(
          request,
          expected.maxBytes(),
          this::reserve,
          bytes -> send(act(found, scopes, bytes)),
          problem -> send(Reply.of(problem)));
    }

    private void reserve(int bodyBytes) {
      if (bodyBytes > SMALL_BODY_BYTES) {
        releaseShare();
        share = receiving.take((long) bodyBytes * HEAP_PER_REQUEST_BYTE, cutOff());
      }
    }

    private Reply act(Route found, Set<Scope> scopes, ByteBuffer body) {
      if (share != null) {
        share.arrived();
      }
      try {
        Call call = new Call(request, found, segments, scopes, body);
        Operation operation = found.operation();
        return operation == null
            ? found.action().apply(call)
            : admission.admit(operation, () -> found.action().apply(call));
      } catch (RuntimeException | Error thrown) {
        return failure(thrown);
      }
    }

    private void send(Reply reply) {
      releaseShare();
      if (reply.length() > SMALL_BODY_BYTES && route != null && route.operation() != null) {
        try {
          share = sending.take(reply.length(), cutOff());
        } catch (Problem overloaded) {
          send(Reply.of(overloaded));
          return;
        }
      }
      ReplySender.send(
          reply,
          response,
          Callback.from(
              () -> {
                finish(reply);
                if (reply.status() == HttpStatus.TOO_MANY_REQUESTS_429) {
                  request
                      .getComponents()
                      .getScheduler()
                      .schedule(this::discardRestOfBody, REST_AFTER_REFUSAL);
                } else {
                  discardRestOfBody();
                }
              },
              cause -> {
                finish(reply);
                callback.failed(cause);
              }));
    }

    /** Closing on a client that is still sending resets the connection, and it loses the error. */
    private void discardRestOfBody() {
      // A client that asked before sending was answered in place of being told to go on.
      while (discardedBytes < MAX_DISCARDED_BYTES
          && !request.getHeaders().contains(HttpHeader.EXPECT)) {
        Content.Chunk chunk = request.read();
        if (chunk == null) {
          request.demand(this::discardRestOfBody);
          return;
        }
        boolean ended = chunk.isLast() || Content.Chunk.isFailure(chunk);
        discardedBytes += chunk.remaining();
        chunk.release();
        if (ended) {
          break;
        }
      }
      callback.succeeded();
    }

    private void finish(Reply reply) {
      releaseShare();
      Operation operation = route == null ? null : route.operation();
      if (operation == null) {
        return;
      }
      long nanos = System.nanoTime() - request.getBeginNanoTime();
      String datacenter = reply.datacenter();
      Mode mode = reply.mode();
      if (mode == null) {
        latencies.recordFailure(operation, reply.status(), nanos);
      } else if (datacenter == null) {
        latencies.recordQueued(operation, nanos);
      } else {
        latencies.record(operation, datacenter, mode, nanos);
      }
    }

    private void releaseShare() {
      if (share != null) {
        share.release();
        share = null;
      }
    }

    private Runnable cutOff() {
      EndPoint socket = request.getConnectionMetaData().getConnection().getEndPoint();
      return socket::close;
    }
  }
}
