package io.cardtrail.ops;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import io.cardtrail.ops.cluster.LocalCluster;
import io.cardtrail.ops.cluster.TestCluster;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only the real service shows: Cassandra under it, and the heap that it ships with. */
@ExtendWith(TestCluster.class)
class ApiIT {
  private static final int ROWS = 50_001;
  private static final int READERS = 150;
  private static final int CUT_OFF = 0;
  private static final Instant START = Instant.parse("2026-03-01T00:00:00Z");
  private static final String CARD = "card_" + UUID.randomUUID();
  private static final String SLICE =
      "/v1/cards/" + CARD + "/transactions?from=2026-01-01&limit=50000";

  @BeforeAll
  static void storeALargeCard(LocalCluster cluster) {
    for (List<Integer> batch : Lists.partition(IntStream.range(0, ROWS).boxed().toList(), 10_000)) {
      String body = batch.stream().map(ApiIT::transaction).toList().toString();
      JsonNode answer = ApiClient.json(cluster.api("dc1").post("/v1/transactions/batch", body));
      assertThat(answer.get("failed").asInt()).isZero();
    }
  }

  private static String transaction(int n) {
    return """
        {"id": "t%d", "card": "%s", "occurredAt": "%s", "amount": 1, "currency": "EUR"}
        """
        .formatted(n, CARD, START.plusSeconds(50L * n));
  }

  @Test
  void fiftyThousandRowsComeInOneAnswer(LocalCluster cluster) {
    JsonNode page = cluster.api("dc1").getJson(SLICE);
    JsonNode rest = cluster.api("dc1").getJson(SLICE + "&cursor=" + page.get("next").asText());

    assertThat(page.findValuesAsText("id"))
        .isEqualTo(IntStream.range(1, ROWS).mapToObj(n -> "t" + (ROWS - n)).toList());
    assertThat(rest.findValuesAsText("id")).containsExactly("t0");
    assertThat(rest.get("next").isNull()).isTrue();
  }

  /** Ascending pages are copies, and these together would take more than the heap. */
  @Test
  void manyLargeReadsAreAnsweredOrShedAndTheServiceLives(LocalCluster cluster) {
    ApiClient api = cluster.api("dc1");
    HttpRequest read = api.request(SLICE + "&order=asc").build();

    List<CompletableFuture<HttpResponse<Void>>> answers =
        IntStream.range(0, READERS)
            .mapToObj(n -> api.http().sendAsync(read, BodyHandlers.discarding()))
            .toList();

    assertThat(answers.stream().map(ApiIT::statusOf))
        .isSubsetOf(200, 429, 503, CUT_OFF)
        .contains(200);
    assertThat(api.getJson(SLICE + "&order=asc").get("transactions").size()).isEqualTo(50_000);
  }

  /** On a slow machine this client is a slow reader, which the service may cut off. */
  private static int statusOf(CompletableFuture<HttpResponse<Void>> answer) {
    return answer.thenApply(HttpResponse::statusCode).exceptionally(broken -> CUT_OFF).join();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/healthcheck",
        "/healthcheck/reads",
        "/healthcheck/writes",
        "/metrics",
        "/prometheus"
      })
  void theAdminPortAnswers(String path, LocalCluster cluster) {
    ApiClient admin = new ApiClient(cluster.adminUrl("dc1"), cluster.apiKey());
    assertThat(admin.send(admin.request(path)).statusCode()).isEqualTo(200);
  }
}
