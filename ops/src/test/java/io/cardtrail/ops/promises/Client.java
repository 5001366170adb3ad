package io.cardtrail.ops.promises;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.cardtrail.ops.ApiClient;
import io.cardtrail.ops.cluster.LocalCluster;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A client of one instance. On a slow machine an instance may shed, queue or fail over. The
 * promises under test are those of one datacenter, so a request is sent again until {@code home}
 * answers it. An answer from there is final, whatever it says.
 */
record Client(ApiClient api, String home) {
  private static final Set<Integer> NOT_YET = Set.of(202, 429, 503, 504);

  static Client of(LocalCluster cluster, String datacenter) {
    return new Client(cluster.api(datacenter), datacenter);
  }

  /** The transaction as it stands after a 200 or 201. */
  JsonNode store(JsonNode transaction) {
    return ApiClient.json(offer(transaction));
  }

  HttpResponse<String> offer(JsonNode transaction) {
    return fromHome(post("/v1/transactions", transaction));
  }

  void storeAll(JsonNode transactions) {
    Eventually.first(
        "a stored batch",
        () -> ApiClient.json(fromHome(post("/v1/transactions/batch", transactions))),
        answer -> Set.of("200", "201").containsAll(answer.findValuesAsText("status")));
  }

  /** The transaction as a 202 gave it. */
  JsonNode queue(JsonNode transaction) {
    HttpResponse<String> answer =
        api.send(post("/v1/transactions", transaction).header("Prefer", "respond-async"));
    assertThat(answer.statusCode()).as(answer.body()).isEqualTo(202);
    return ApiClient.json(answer);
  }

  JsonNode history(Card card) {
    return get("/v1/cards/" + card.token() + "/transactions?from=2000-01-01&limit=50000")
        .get("transactions");
  }

  List<String> ids(Card card) {
    return history(card).findValuesAsText("id");
  }

  JsonNode lookup(Card card, String id) {
    return get("/v1/cards/" + card.token() + "/transactions/" + id);
  }

  /** How many transactions the features count in the 30 days to the end of {@link Card#DAY}. */
  int counted(Card card) {
    return get("/v1/cards/%s/features?windows=30d&at=%sT23:59:59Z"
            .formatted(card.token(), Card.DAY))
        .at("/windows/30d/count")
        .asInt();
  }

  void awaitHistory(Card card, JsonNode... transactions) {
    Eventually.first(
        home + " shows exactly " + List.of(transactions),
        () -> history(card).valueStream().toList(),
        List.of(transactions)::equals);
  }

  Optional<JsonNode> conflictOf(Card card) {
    return ApiClient.json(until(api.request("/v1/conflicts?limit=1000"), false))
        .get("conflicts")
        .valueStream()
        .filter(conflict -> conflict.get("card").asText().equals(card.token()))
        .findFirst();
  }

  JsonNode awaitConflict(Card card) {
    return Eventually.first("a listed conflict", () -> conflictOf(card), Optional::isPresent).get();
  }

  void acknowledge(Card card, String id) {
    String path = "/v1/cards/%s/conflicts/%s/acknowledgement".formatted(card.token(), id);
    assertThat(until(api.request(path).POST(BodyPublishers.noBody()), false).statusCode())
        .isEqualTo(204);
  }

  void awaitBothDatacenters() {
    Eventually.first(
        "both datacenters up",
        () -> api.getJson("/v1/status").get("datacenters").findValuesAsText("state"),
        List.of("up", "up")::equals);
  }

  private JsonNode get(String path) {
    return ApiClient.json(fromHome(api.request(path)));
  }

  private HttpRequest.Builder post(String path, JsonNode body) {
    return api.request(path)
        .header("Content-Type", "application/json")
        .POST(BodyPublishers.ofString(body.toString()));
  }

  private HttpResponse<String> fromHome(HttpRequest.Builder request) {
    return until(request, true);
  }

  private HttpResponse<String> until(HttpRequest.Builder request, boolean fromHome) {
    return Eventually.first(
        "an answer",
        () -> api.send(request),
        answer -> !NOT_YET.contains(answer.statusCode()) && (!fromHome || isFromHome(answer)));
  }

  /** A refusal may name no datacenter, and is final too. */
  private boolean isFromHome(HttpResponse<String> answer) {
    return answer
        .headers()
        .firstValue("Cardtrail-Datacenter")
        .map(home::equals)
        .orElse(answer.statusCode() >= 400);
  }
}
