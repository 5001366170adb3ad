package io.cardtrail.service.http;

import static io.cardtrail.service.http.Api.eventually;
import static io.cardtrail.service.http.Api.ids;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.cardtrail.service.http.Api.Received;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class OperationsTest extends OnTwoRegions {
  @Test
  void anOperatorHoldsAndReleasesAFailover() {
    hold("dc9").refused(ErrorCode.INVALID_FIELD, "datacenter");
    assertThat(hold("dc2").expect(200).json().get("held").asText()).isEqualTo("dc2");
    Received read = dc1.get(transactions(""));
    JsonNode released = dc1.send("DELETE", "/v1/failover").expect(200).json();

    assertThat(read.header("Cardtrail-Datacenter")).isEqualTo("dc2");
    assertThat(read.header("Cardtrail-Mode")).isEqualTo("failover");
    assertThat(released.findValuesAsText("kind")).containsSubsequence("hold", "release");
    assertThat(dc1.get(transactions("")).header("Cardtrail-Mode")).isEqualTo("local");
  }

  @Test
  void aDrainingInstanceRefusesWritesUntilToldToGoOn() {
    dc1.send("POST", "/v1/drain").expect(200);
    try {
      assertThat(
              dc1.write(transaction("a", MARCH)).refused(ErrorCode.DRAINING).header("Retry-After"))
          .isNotNull();
      eventually(
          () -> assertThat(dc1.get("/v1/status").json().at("/queue/drained").asBoolean()).isTrue());
    } finally {
      dc1.send("DELETE", "/v1/drain").expect(200);
    }
    dc1.write(transaction("a", MARCH)).expect(201);
  }

  @Test
  void withNoDatacenterWritesQueueAndReadsAreRefused() {
    cluster.down().addAll(List.of("dc1", "dc2"));
    try {
      assertThat(dc1.write(transaction("a", MARCH)).expect(202).header("Cardtrail-Datacenter"))
          .isNull();
      assertThat(dc1.get(transactions("")).refused(ErrorCode.UNAVAILABLE).header("Retry-After"))
          .isNotNull();
      eventually(
          () ->
              assertThat(dc1.get("/v1/status").json().findValuesAsText("state"))
                  .containsOnly("down"));
      hold("dc2").refused(ErrorCode.NOT_POSSIBLE);
    } finally {
      cluster.down().clear();
    }
    eventually(() -> assertThat(ids(dc2.history(card))).containsExactly("a"));
    first.awaitBothUp();
    second.awaitBothUp();
  }

  @Test
  void conflictsAreListedByPageUntilAcknowledged() {
    for (String id : List.of("a", "b")) {
      dc1.write(transaction(id, MARCH).put("amount", 1)).expect(201);
      dc2.write(transaction(id, MARCH).put("amount", 2), "Prefer", "respond-async").expect(202);
    }
    eventually(() -> assertThat(dc1.get("/v1/conflicts").json().get("conflicts")).hasSize(2));

    JsonNode page = dc1.get("/v1/conflicts?limit=1").json();
    assertThat(page.findValuesAsText("amount")).containsExactlyInAnyOrder("1", "2");
    assertThat(
            dc1.get("/v1/conflicts?cursor=" + page.get("next").asText())
                .json()
                .findValuesAsText("id"))
        .containsOnly("b");

    String conflicts = "/v1/cards/" + card + "/conflicts/";
    dc1.send("POST", conflicts + "a/acknowledgement").expect(204);
    dc1.send("POST", conflicts + "c/acknowledgement").refused(ErrorCode.NOT_FOUND);
    assertThat(dc2.get("/v1/conflicts").json().findValuesAsText("id")).containsOnly("b");
  }

  @Test
  void deadLettersAreRetriedOrDiscarded() {
    cluster.rejectedCards().add(card);
    dc1.batch(List.of(transaction("a", MARCH), transaction("b", MARCH)), "Prefer", "respond-async")
        .expect(200);
    eventually(() -> assertThat(dc1.get("/v1/dead-letters").json().get("deadLetters")).hasSize(2));
    cluster.rejectedCards().clear();

    JsonNode page = dc1.get("/v1/dead-letters?limit=1").json();
    JsonNode rest = dc1.get("/v1/dead-letters?cursor=" + page.get("next").asText()).json();
    assertThat(page.findValue("reason").asText()).contains("too large");
    dc1.send("POST", "/v1/dead-letters/" + page.findValue("number") + "/retry").expect(204);
    dc1.send("DELETE", "/v1/dead-letters/" + rest.findValue("number")).expect(204);
    dc1.send("DELETE", "/v1/dead-letters/" + rest.findValue("number")).refused(ErrorCode.NOT_FOUND);

    eventually(() -> assertThat(ids(dc2.history(card))).isEqualTo(page.findValuesAsText("id")));
  }

  @Test
  void latencyCountsEachRequestOnceAndReadingResetsNothing() {
    for (int n = 0; n < 25; n++) {
      dc2.get("/v1/cards/" + card + "/features").expect(200);
    }
    eventually(() -> assertThat(featureCounts()).containsExactly("dc2 local 25"));
    assertThat(featureCounts()).containsExactly("dc2 local 25");
    eventually(
        () ->
            assertThat(
                    dc2.get("/v1/latency/timeline?window=1h&operation=features")
                        .json()
                        .at("/modes/0/count")
                        .asInt())
                .isEqualTo(25));
    assertThat(Api.fetch(second.adminUrl.resolve("/prometheus")).text()).contains("mode=\"local\"");
    dc2.get("/v1/latency?window=2m").refused(ErrorCode.INVALID_PARAMETER, "window");
  }

  @Test
  void theAdminPortTakesNoOrders() {
    URI task = first.adminUrl.resolve("/tasks/log-level?logger=unused&level=DEBUG");

    assertThat(Api.post(task).status()).isEqualTo(404);
    assertThat(LoggerFactory.getLogger("unused").isDebugEnabled()).isFalse();
  }

  private static List<String> featureCounts() {
    return dc2.get("/v1/latency?window=1h")
        .json()
        .get("series")
        .valueStream()
        .filter(series -> series.get("operation").asText().equals("features"))
        .map(
            series ->
                series.get("datacenter").asText()
                    + " "
                    + series.get("mode").asText()
                    + " "
                    + series.get("count"))
        .toList();
  }

  private static Received hold(String datacenter) {
    return dc1.send(
        "PUT", "/v1/failover", BodyPublishers.ofString("{\"datacenter\":\"" + datacenter + "\"}"));
  }
}
