package io.cardtrail.service.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A client that holds every answer against the service's own OpenAPI description. */
final class Api {
  static final ObjectMapper JSON = new ObjectMapper();

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final URI url;
  private final String key;
  final Description description;

  record Received(int status, HttpHeaders headers, String text) {
    JsonNode json() {
      try {
        return JSON.readTree(text);
      } catch (JsonProcessingException e) {
        throw new AssertionError("not JSON: " + text, e);
      }
    }

    String header(String name) {
      return headers.firstValue(name).orElse(null);
    }

    @CanIgnoreReturnValue
    Received expect(int wanted) {
      assertThat(status).as(() -> text).isEqualTo(wanted);
      return this;
    }

    @CanIgnoreReturnValue
    Received refused(ErrorCode code) {
      expect(code.status());
      assertThat(header("Content-Type")).isEqualTo("application/problem+json");
      assertThat(json().get("code").asText()).isEqualTo(code.text());
      assertThat(json().get("detail").asText()).isNotBlank();
      assertThat(text).doesNotContain("Exception", "com.fasterxml", "java.");
      return this;
    }

    @CanIgnoreReturnValue
    Received refused(ErrorCode code, String field) {
      assertThat(refused(code).json().path("field").asText()).isEqualTo(field);
      return this;
    }
  }

  Api(URI url, String key) {
    this(url, key, new Description(fetch(url.resolve(OpenApi.PATH)).expect(200).json()));
  }

  private Api(URI url, String key, Description description) {
    this.url = url;
    this.key = key;
    this.description = description;
  }

  /** With null, it sends no key. */
  Api withKey(String other) {
    return new Api(url, other, description);
  }

  Received get(String path, String... headers) {
    return send("GET", path, BodyPublishers.noBody(), headers);
  }

  Received post(String path, Object body, String... headers) {
    return send("POST", path, BodyPublishers.ofString(body.toString()), headers);
  }

  Received send(String method, String path) {
    return send(method, path, BodyPublishers.noBody());
  }

  Received send(String method, String path, BodyPublisher body, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path)).method(method, body);
    if (key != null) {
      request.header("Authorization", "Bearer " + key);
    }
    Received answer = exchange(headers.length == 0 ? request : request.headers(headers));
    description.check(method, URI.create(path).getPath(), answer);
    return answer;
  }

  Received write(Object transaction, String... headers) {
    return post("/v1/transactions", transaction, headers);
  }

  Received batch(Object items, String... headers) {
    return post("/v1/transactions/batch", items, headers);
  }

  void store(List<ObjectNode> rows) {
    assertThat(batch(rows).expect(200).json().get("failed").asInt()).isZero();
  }

  /** Follows the cursor to the end. */
  List<List<JsonNode>> pages(String card, String query) {
    List<List<JsonNode>> pages = new ArrayList<>();
    for (String cursor = ""; cursor != null; ) {
      JsonNode page =
          get("/v1/cards/" + card + "/transactions?" + query + "&cursor=" + cursor)
              .expect(200)
              .json();
      pages.add(page.get("transactions").valueStream().toList());
      cursor = page.get("next").textValue();
    }
    return pages;
  }

  List<JsonNode> history(String card, String query) {
    return pages(card, query).stream().flatMap(List::stream).toList();
  }

  List<JsonNode> history(String card) {
    return history(card, "from=1970-01-01");
  }

  /** A GET with no key and no check. */
  static Received fetch(URI uri) {
    return exchange(HttpRequest.newBuilder(uri));
  }

  /** An empty POST with no key and no check. */
  static Received post(URI uri) {
    return exchange(HttpRequest.newBuilder(uri).POST(BodyPublishers.noBody()));
  }

  private static Received exchange(HttpRequest.Builder request) {
    HttpResponse<String> answer =
        HTTP.sendAsync(request.timeout(PATIENCE).build(), BodyHandlers.ofString()).join();
    return new Received(answer.statusCode(), answer.headers(), answer.body());
  }

  static String newCard() {
    return "card_" + UUID.randomUUID();
  }

  static ObjectNode transaction(String card, String id, Instant at) {
    return JSON.createObjectNode()
        .put("id", id)
        .put("card", card)
        .put("occurredAt", at.toString())
        .put("amount", 1299)
        .put("currency", "EUR");
  }

  static List<String> ids(List<? extends JsonNode> rows) {
    return rows.stream().map(row -> row.get("id").asText()).toList();
  }

  static void eventually(Runnable assertion) {
    long end = System.nanoTime() + PATIENCE.toNanos();
    while (true) {
      try {
        assertion.run();
        return;
      } catch (AssertionError notYet) {
        if (System.nanoTime() - end > 0) {
          throw notYet;
        }
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
      }
    }
  }

  static <T> List<CompletableFuture<T>> atOnce(int count, IntFunction<T> call) {
    return IntStream.range(0, count)
        .mapToObj(
            n ->
                CompletableFuture.supplyAsync(
                    () -> call.apply(n), task -> new Thread(task).start()))
        .toList();
  }
}
