package io.cardtrail.ops.audit;

import static io.cardtrail.ops.audit.PlantedCard.DATE;
import static io.cardtrail.ops.audit.PlantedCard.DAY;
import static org.assertj.core.api.Assertions.assertThat;

import io.cardtrail.ops.ApiClient;
import io.cardtrail.ops.cluster.Await;
import io.cardtrail.ops.cluster.LocalCluster;
import io.cardtrail.ops.cluster.TestCluster;
import io.cardtrail.ops.cluster.TestCluster.Result;
import io.cardtrail.ops.schema.TestKeyspace;
import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.store.Reach;
import io.cardtrail.service.store.Store;
import io.cardtrail.service.store.cassandra.CassandraDatacenter;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Damages one card under running services, and checks the mend through their API. */
@ExtendWith(TestCluster.class)
class AuditIT {
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  private static TestKeyspace keyspace;
  private static CassandraDatacenter datacenter;
  private static Store store;
  private static ApiClient api;

  private PlantedCard card;

  @BeforeAll
  static void connect(LocalCluster cluster) {
    keyspace = TestKeyspace.served(cluster);
    datacenter = new CassandraDatacenter(keyspace.settings(), "dc1");
    datacenter.connect();
    store = datacenter.store(Reach.EVERY, () -> true);
    api = cluster.api("dc2");
  }

  @AfterAll
  static void disconnect() {
    datacenter.close();
    keyspace.close();
  }

  @BeforeEach
  void writeTwoDays() {
    card = new PlantedCard(store);
    card.write(List.of(card.row("a", DAY)));
    card.write(List.of(card.row("b", DAY + 1)));
  }

  @Test
  void aWholeCardHasNoFaultsOverManyPagesAndEras() {
    card.write(IntStream.range(0, 1100).mapToObj(n -> card.row("n" + n, DAY - 1)).toList());
    card.write(List.of(card.row("old", DAY - 2000)));
    awaitBlocks(3);
    Result result = audit();
    assertThat(result.out()).as(result.err()).contains("1,103 rows of 1 card", "no faults");
    assertThat(result.status()).isZero();
  }

  @Test
  void aMissingId() {
    card.writeRow(card.row("c", DAY));
    assertThat(api.send(api.request(path() + "/c")).statusCode()).isEqualTo(404);
    findsAndFixes(Fault.ID_WRONG);
    assertThat(api.getJson(path() + "/c").get("amount").asInt()).isEqualTo(1299);
  }

  @Test
  void anIdUnderATombstoneAndOneThatPointsElsewhere() {
    String late = " USING TIMESTAMP 99999999999999999 ";
    keyspace.run("DELETE FROM $.transaction_ids" + late + "WHERE card = ? AND id = 'a'", card.name);
    keyspace.run(
        "UPDATE $.transaction_ids"
            + late
            + "SET occurred_at = 5 WHERE card = ? AND id = 'b' AND fingerprint = ?",
        card.name,
        card.row("b", DAY + 1).fingerprint());
    findsAndFixes(Fault.ID_WRONG, Fault.ROW_MISSING);
    assertThat(api.getJson(path() + "/a").get("id").asText()).isEqualTo("a");
    assertThat(api.getJson(path() + "/b").get("id").asText()).isEqualTo("b");
  }

  @Test
  void lostStamps() {
    keyspace.run("DELETE FROM $.card_days WHERE card = ?", card.name);
    assertThat(history()).isEmpty();
    findsAndFixes(Fault.STAMP_MISSING, Fault.HEAD_AHEAD);
    assertThat(history()).containsExactly("b", "a");
  }

  @Test
  void lostHeads() {
    keyspace.run("DELETE FROM $.card_heads WHERE card = ?", card.name);
    findsAndFixes(Fault.HEAD_BEHIND);
  }

  @Test
  void aCorruptBlock() {
    awaitBlocks(2);
    keyspace.run(
        "UPDATE $.day_blocks SET data = 0x0101000000000000 WHERE card = ? AND era = ? AND day = ?"
            + " AND chunk = 0",
        card.name,
        Replica.era(DAY),
        DATE);
    findsAndFixes(Fault.BLOCK_CORRUPT);
    awaitBlocks(2);
    assertThat(audit().out()).contains("no faults");
  }

  @Test
  void aBlockAndAHotTierThatHideARow() {
    awaitBlocks(2);
    Recorded hidden = card.row("c", DAY);
    card.writeRow(hidden);
    card.writeId(hidden);
    assertThat(history()).containsExactly("b", "a");
    findsAndFixes(Fault.BLOCK_WRONG);
    assertThat(history()).containsExactly("b", "c", "a");
  }

  @Test
  void twoVersionsThatWereNeverSettled() {
    card.write(List.of(card.row("a", DAY + 2)));
    assertThat(history()).containsExactly("a", "b", "a");
    findsAndFixes(Fault.CONFLICT_UNSETTLED);
    assertThat(store.acknowledgeConflict(new CardId(card.name, "a"))).isTrue();
    assertThat(history()).containsExactly("b", "a");
  }

  @Test
  void aConflictThatWasSettledButNotListed() {
    CardId key = new CardId(card.name, "a");
    Recorded kept = card.row("a", DAY);
    Recorded later = card.row("a", DAY + 2);
    card.write(List.of(later));
    store.keep(key, List.of(kept.version(), later.version()), kept.version());
    findsAndFixes(Fault.CONFLICT_UNLISTED);
    assertThat(store.acknowledgeConflict(key)).isTrue();
  }

  @Test
  void aRepairSettlesAConflictThatNoJournalHolds(LocalCluster cluster) {
    card.write(List.of(card.row("a", DAY + 2)));
    assertThat(history()).containsExactly("a", "b", "a");

    Result repair = TestCluster.run("repair", "--dir", cluster.dir().toString());

    assertThat(repair.out()).as(repair.err()).contains("fixed conflict-unsettled", "Repaired");
    assertThat(history()).containsExactly("b", "a");
    assertThat(store.acknowledgeConflict(new CardId(card.name, "a"))).isTrue();
  }

  @Test
  void anOnlyVersionThatWasSetAside() {
    updateRowA("kept_fingerprint = 7");
    findsAndFixes(Fault.CONFLICT_UNSETTLED);
    assertThat(history()).containsExactly("b", "a");
  }

  @Test
  void harmToTheRecordIsReportedAndNeverCalledFixed() {
    updateRowA("description = 'altered'");
    card.writeId(card.row("gone", DAY + 1));
    try {
      Result result = audit("--fix");
      assertThat(result.status()).isOne();
      assertThat(result.out())
          .as(result.err())
          .contains("NOT FIXED row-corrupt in dc1", "NOT FIXED row-missing in dc2", "id gone")
          .contains("0 faults fixed, 4 left");
    } finally {
      updateRowA("description = null");
      card.writeRow(card.row("gone", DAY + 1));
    }
  }

  private void updateRowA(String assignment) {
    keyspace.run(
        "UPDATE $.transactions_by_card_day SET "
            + assignment
            + " WHERE card = ? AND day = ? AND occurred_at = ? AND id = 'a' AND fingerprint = ?",
        card.name,
        DATE,
        Instant.ofEpochMilli(card.row("a", DAY).transaction().occurredAt()),
        card.row("a", DAY).fingerprint());
  }

  private void findsAndFixes(Fault... faults) {
    Result found = audit();
    assertThat(kinds(found))
        .as(found.out() + found.err())
        .containsExactlyInAnyOrderElementsOf(Arrays.stream(faults).map(Fault::toString).toList());
    assertThat(found.status()).isOne();

    Result fixed = audit("--fix");
    assertThat(fixed.out()).as(fixed.err()).contains("fixed " + faults[0], " 0 left");
    assertThat(fixed.status()).isZero();
    assertThat(audit().out()).contains("no faults");
  }

  private static Set<String> kinds(Result result) {
    return result
        .out()
        .lines()
        .filter(line -> !line.startsWith("Audited"))
        .map(line -> line.substring(0, line.indexOf(' ')))
        .collect(Collectors.toSet());
  }

  private Result audit(String... options) {
    String[] arguments = Arrays.copyOf(options, options.length + 2);
    arguments[options.length] = "--card=" + card.name;
    arguments[options.length + 1] = "--grace=0";
    return TestCluster.run(keyspace.cluster(), "audit", arguments);
  }

  /** Reads seldom: a second packing job could overwrite the damage that is planted next. */
  private void awaitBlocks(int days) {
    String blocks = "SELECT day FROM $.day_blocks WHERE card = ? AND era = ?";
    assertThat(
            Await.until(
                PATIENCE,
                () -> {
                  history();
                  return Await.until(
                      PATIENCE.dividedBy(3),
                      () -> keyspace.run(blocks, card.name, Replica.era(DAY)).all().size() == days);
                }))
        .isTrue();
  }

  private List<String> history() {
    return api.getJson(path() + "?from=2020-01-01&limit=5000").findValuesAsText("id");
  }

  private String path() {
    return "/v1/cards/" + card.name + "/transactions";
  }
}
