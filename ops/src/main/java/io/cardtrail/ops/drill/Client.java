package io.cardtrail.ops.drill;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.google.common.collect.Streams;
import io.cardtrail.ops.ApiClient;
import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.drill.Exchange.Kind;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sends requests to one region, once each, and notes them in the history. Threads may share it. */
final class Client {
  static final Duration TIMEOUT = Duration.ofSeconds(10);

  private static final String TRANSACTIONS = "/v1/transactions";

  private final String region;
  private final ApiClient api;
  private final History history;
  private final Set<String> clashing = ConcurrentHashMap.newKeySet();

  /** Every read is kept until the end, and most of its rows have been seen before. */
  private final Interner<Row> rows = Interners.newStrongInterner();

  Client(String region, ApiClient api, History history) {
    this.region = region;
    this.api = api;
    this.history = history;
  }

  /** From now on, {@code id-reused} is a right answer for this id. */
  void expectClash(Payment payment) {
    clashing.add(payment.key());
  }

  /** Returns whether the answer settled it, so that there is no need to send it again. */
  boolean write(Payment payment, boolean async, long dueNanos) {
    HttpRequest.Builder request = post(TRANSACTIONS, payment.toJson());
    if (async) {
      request.header("Prefer", "respond-async");
    }
    Reply<Long> reply =
        send(
            Kind.WRITE,
            request,
            dueNanos,
            answer -> {
              if (answer.statusCode() == 422 && clashing.contains(payment.key())) {
                return null;
              }
              Row row = Row.from(ApiClient.json(answer));
              require(row.payment().equals(payment), "the answer shows", row);
              return row.recordedAt();
            });
    Exchange exchange = reply.exchange();
    history.writes.add(new History.Write(payment, exchange, exchange.status(), reply.value()));
    return !exchange.failed();
  }

  /** Returns the payments that should be sent again. */
  List<Payment> writeBatch(List<Payment> batch, long dueNanos) {
    JsonNode body =
        JsonNodeFactory.instance.arrayNode().addAll(batch.stream().map(Payment::toJson).toList());
    List<Integer> statuses = new ArrayList<>();
    Exchange exchange =
        send(
                Kind.BATCH,
                post(TRANSACTIONS + "/batch", body),
                dueNanos,
                answer -> {
                  JsonNode results = ApiClient.json(answer).path("results");
                  require(results.size() == batch.size(), "results are missing", results);
                  results.forEach(result -> statuses.add(result.path("status").asInt()));
                  require(
                      statuses.stream().allMatch(status -> status / 100 == 2),
                      "items failed",
                      results);
                  return null;
                })
            .exchange();
    for (int i = 0; i < batch.size(); i++) {
      int status = statuses.isEmpty() ? 0 : statuses.get(i);
      history.writes.add(new History.Write(batch.get(i), exchange, status, null));
    }
    return exchange.failed() ? batch : List.of();
  }

  void readCard(String card, long dueNanos) {
    Reply<List<Row>> reply =
        send(
            Kind.SLICE,
            api.request(wholeCard(card)),
            dueNanos,
            answer -> rowsOf(ApiClient.json(answer)).stream().map(rows::intern).toList());
    note(card, null, reply);
  }

  void lookUp(Payment payment, long dueNanos) {
    Reply<List<Row>> reply =
        send(
            Kind.LOOKUP,
            api.request("/v1/cards/" + payment.card() + "/transactions/" + payment.id()),
            dueNanos,
            answer ->
                answer.statusCode() == 404 ? List.of() : List.of(Row.from(ApiClient.json(answer))));
    note(payment.card(), payment.id(), reply);
  }

  /** The default window of 30 days and this limit hold all of a drill's card. */
  static String wholeCard(String card) {
    return "/v1/cards/" + card + "/transactions?limit=50000";
  }

  static List<Row> rowsOf(JsonNode slice) {
    return Streams.stream(slice.path("transactions")).map(Row::from).toList();
  }

  private void note(String card, @Nullable String id, Reply<List<Row>> reply) {
    if (reply.value() != null) {
      history.reads.add(new History.Read(card, id, reply.exchange(), reply.value()));
    }
  }

  private record Reply<T>(Exchange exchange, @Nullable T value) {}

  /** The reader throws {@link CommandFailure} for an answer that a client could not work with. */
  private <T> Reply<T> send(
      Kind kind,
      HttpRequest.Builder request,
      long dueNanos,
      Function<HttpResponse<String>, @Nullable T> reader) {
    long sentNanos = history.nowNanos();
    HttpResponse<String> answer = null;
    String failure = "";
    try {
      answer = api.send(request.timeout(TIMEOUT));
    } catch (CommandFailure e) {
      failure = String.valueOf(e.getMessage());
    }
    long endedNanos = history.nowNanos();
    T value = null;
    try {
      value = answer == null ? null : reader.apply(answer);
    } catch (CommandFailure | DateTimeException e) {
      failure = String.valueOf(e.getMessage());
    }
    Exchange exchange =
        new Exchange(
            kind,
            region,
            dueNanos,
            sentNanos,
            endedNanos,
            answer == null ? 0 : answer.statusCode(),
            header(answer, "Cardtrail-Datacenter"),
            header(answer, "Cardtrail-Mode"),
            failure);
    history.exchanges.add(exchange);
    return new Reply<>(exchange, value);
  }

  private HttpRequest.Builder post(String path, JsonNode body) {
    return api.request(path)
        .header("Content-Type", "application/json")
        .POST(BodyPublishers.ofString(body.toString()));
  }

  private static String header(@Nullable HttpResponse<String> answer, String name) {
    return answer == null ? "" : answer.headers().firstValue(name).orElse("");
  }

  private static void require(boolean condition, String failure, Object evidence) {
    if (!condition) {
      throw new CommandFailure(failure + ": " + evidence);
    }
  }
}
