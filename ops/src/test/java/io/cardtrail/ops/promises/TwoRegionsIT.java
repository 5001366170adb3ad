package io.cardtrail.ops.promises;

import static io.cardtrail.ops.promises.Card.DAY;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.cardtrail.ops.ApiClient;
import io.cardtrail.ops.cluster.LocalCluster;
import io.cardtrail.ops.cluster.TestCluster;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(TestCluster.class)
class TwoRegionsIT {
  private static LocalCluster cluster;
  private static Tables tables;
  private static Client dc1;
  private static Client dc2;

  private final Card card = Card.fresh();

  @BeforeAll
  static void connect(LocalCluster shared) {
    cluster = shared;
    tables = new Tables(cluster);
    dc1 = Client.of(cluster, "dc1");
    dc2 = Client.of(cluster, "dc2");
  }

  @AfterAll
  static void disconnect() {
    tables.close();
  }

  @Test
  void aRetryThroughTheOtherRegionIsAReplay() {
    JsonNode first = dc1.store(card.purchase("once", DAY, 100));
    dc2.awaitHistory(card, first);

    HttpResponse<String> retry =
        dc2.offer(
            card.purchase("once", DAY, 100)
                .put("occurredAt", DAY + "T14:00:00+02:00")
                .put("currency", "eur")
                .put("type", "purchase"));

    assertThat(retry.statusCode()).isEqualTo(200);
    assertThat(ApiClient.json(retry)).isEqualTo(first);
    assertCountsOnce(card, first);
    assertThat(tables.recordedAmounts(card, DAY)).containsExactly(100L);
  }

  @Test
  void whatBothSidesOfACutLinkAcceptedCountsOnce() {
    Card disputed = Card.fresh();
    JsonNode first;
    JsonNode earlier;
    JsonNode later;
    cluster.partition();
    try {
      first = dc1.store(card.purchase("once", DAY, 100));
      earlier = dc2.store(disputed.purchase("clash", DAY, 1));
      assertThat(recordedAt(dc2.store(card.purchase("once", DAY, 100))))
          .as("dc2 knew nothing of the first try")
          .isAfter(recordedAt(first));
      later = dc1.store(disputed.purchase("clash", DAY.minusDays(3), 2));
      assertThat(dc1.history(disputed)).containsExactly(later);
      assertThat(dc2.history(disputed)).containsExactly(earlier);
    } finally {
      cluster.heal();
      cluster.start("dc1", "dc2");
      dc1.awaitBothDatacenters();
      dc2.awaitBothDatacenters();
    }

    assertCountsOnce(card, first);
    assertThat(tables.recordedAmounts(card, DAY)).containsExactly(100L);
    assertThat(dc1.conflictOf(card)).isEmpty();

    assertCountsOnce(disputed, earlier);
    for (Client region : List.of(dc1, dc2)) {
      JsonNode conflict = region.awaitConflict(disputed);
      assertThat(conflict.get("kept")).isEqualTo(earlier);
      assertThat(conflict.get("setAside")).containsExactly(later);
    }
    assertThat(tables.recordedAmounts(disputed, DAY.minusDays(3))).containsExactly(2L);
    dc1.acknowledge(disputed, "clash");
    Eventually.await("the conflict leaves the list", () -> dc2.conflictOf(disputed).isEmpty());
  }

  /** With one replica a datacenter no fault tells ONE from a quorum, but the node's traces do. */
  @Test
  void everyStatementAsksForAQuorum() {
    Instant start = Instant.now();
    cluster.nodetool("dc1-1", "settraceprobability", "1");
    try {
      dc1.store(card.purchase("single", DAY, 100));
      dc1.storeAll(card.bulkyDay(DAY.minusDays(1)));
      dc1.lookup(card, "single");
      dc1.counted(card);
      Eventually.await(
          "a block", () -> !dc1.ids(card).isEmpty() && !tables.chunks(card, DAY).isEmpty());
    } finally {
      cluster.nodetool("dc1-1", "settraceprobability", "0");
    }

    List<String> used =
        List.of("transactions_by_card_day", "transaction_ids", "card_days", "day_blocks", "batch");
    List<Traced> traced =
        Eventually.first(
            "traces of " + used,
            () -> tracedSince(start),
            all -> used.stream().allMatch(all.toString()::contains));
    assertThat(traced)
        .allSatisfy(statement -> assertThat(statement.level()).isIn("LOCAL_QUORUM", "EACH_QUORUM"));
  }

  private record Traced(String statement, String level) {}

  /** The services' statements are prepared or batched, and this test's own are neither. */
  private static List<Traced> tracedSince(Instant start) {
    return tables.run("SELECT request, parameters, started_at FROM system_traces.sessions").stream()
        .filter(row -> row.getInstant(2) != null && row.getInstant(2).isAfter(start))
        .filter(row -> row.getString(0).matches(".*(prepared|batch).*"))
        .map(
            row -> {
              Map<String, String> parameters = row.getMap(1, String.class, String.class);
              return new Traced(
                  Objects.requireNonNullElse(parameters.get("query"), row.getString(0)),
                  parameters.get("consistency_level"));
            })
        .distinct()
        .toList();
  }

  @Test
  void anInstanceWithAnotherCardKeyRefusesToStart() throws IOException, InterruptedException {
    String key = "another-key-".repeat(4);
    Instance stranger = new Instance(cluster, 2);

    stranger.launch(configuration -> configuration.put("cardKey", key));

    assertThat(stranger.exitStatus()).isNotZero();
    assertThat(stranger.output())
        .contains("cardKey is not the key that this keyspace was written with")
        .doesNotContain(key);
  }

  private static void assertCountsOnce(Card card, JsonNode transaction) {
    for (Client region : List.of(dc1, dc2)) {
      region.awaitHistory(card, transaction);
      assertThat(region.counted(card)).isOne();
      Eventually.first(
          "the same by its id",
          () -> region.lookup(card, transaction.get("id").asText()),
          transaction::equals);
    }
  }

  private static Instant recordedAt(JsonNode transaction) {
    return Instant.parse(transaction.get("recordedAt").asText());
  }
}
