package io.cardtrail.service.http;

import static io.cardtrail.service.http.Api.eventually;
import static io.cardtrail.service.http.Api.ids;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import io.cardtrail.service.http.Api.Received;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReadsTest extends OnTwoRegions {
  private static final long DAY = Duration.ofDays(1).toMillis();

  private void storeAt(long... millisAfterMarch) {
    dc1.store(
        Arrays.stream(millisAfterMarch)
            .mapToObj(at -> transaction("t" + at, MARCH.plusMillis(at)))
            .toList());
  }

  @Test
  void oneMillisecondHoldsManyAndPagesSplitIt() {
    List<ObjectNode> rows =
        IntStream.range(0, 50)
            .mapToObj(n -> transaction((n % 2 == 0 ? "a" : "Z") + n, MARCH))
            .toList();
    dc1.store(rows);
    List<String> byBytes = ids(rows).stream().sorted().toList();

    assertThat(ids(dc1.history(card, "from=2026-03-01&limit=7&order=asc"))).isEqualTo(byBytes);
    assertThat(ids(dc1.history(card, "from=2026-03-01&limit=7"))).isEqualTo(Lists.reverse(byBytes));
  }

  @Test
  void pagesCrossDaysAndGapsAndTheLastIsNeverEmpty() {
    storeAt(0, 1, 2, 3, 4, 29 * DAY, 29 * DAY + 1);

    assertThat(dc1.pages(card, "from=2026-01-01&limit=3&order=asc"))
        .map(List::size)
        .containsExactly(3, 3, 1);
    assertThat(dc1.pages(card, "from=2026-01-01&limit=7")).map(List::size).containsExactly(7);
    assertThat(ids(dc1.history(card, "from=" + MARCH.plusMillis(1) + "&to=" + MARCH.plusMillis(3))))
        .containsExactly("t2", "t1");
    assertThat(dc1.history(card, "from=0001-01-01&to=9999-12-31")).hasSize(7);
  }

  @Test
  void theDefaultSliceIsTheLast30DaysWithNoEnd() {
    assertThat(dc1.history(card, "")).isEmpty();
    dc1.store(
        Stream.of(1, -29 * 24, -31 * 24)
            .map(hours -> transaction("h" + hours, Instant.now().plus(Duration.ofHours(hours))))
            .toList());
    assertThat(ids(dc1.history(card, ""))).containsExactly("h1", "h-696");
  }

  @Test
  void lateWritesThroughEitherRegionShowInBoth() {
    Random random = new Random(7);
    NavigableMap<Instant, String> expected = new TreeMap<>();
    for (int n = 0; n < 30; n++) {
      Instant at = MARCH.plusMillis(random.nextLong(5 * DAY));
      expected.put(at, "t" + n);
      (n % 2 == 0 ? dc1 : dc2).write(transaction("t" + n, at)).expect(201);
      Instant from = MARCH.plusMillis(random.nextLong(5 * DAY));

      assertThat(ids(dc1.history(card)))
          .containsExactlyElementsOf(expected.descendingMap().values());
      assertThat(ids(dc2.history(card, "order=asc&limit=9&from=" + from)))
          .containsExactlyElementsOf(expected.tailMap(from).values());
    }
  }

  @Test
  void aCursorHoldsItsRangeInEitherRegionAndFitsNoOtherRequest() {
    storeAt(0, 1, 2, 3);
    String cursor =
        "cursor="
            + dc1.get(transactions("from=2026-01-01&order=asc&limit=2"))
                .json()
                .get("next")
                .asText();

    Received rest = dc2.get(transactions(cursor)).expect(200);

    assertThat(rest.json().findValuesAsText("id")).containsExactly("t2", "t3");
    assertThat(rest.header("Cardtrail-Datacenter")).isEqualTo("dc2");
    assertThat(rest.header("Cardtrail-Peer-Lag-Ms")).containsOnlyDigits();
    dc1.get(transactions(cursor + "&order=desc")).refused(ErrorCode.INVALID_PARAMETER, "order");
    dc1.get("/v1/cards/other/transactions?" + cursor).refused(ErrorCode.INVALID_CURSOR);
  }

  @Test
  void knownAtHidesLateArrivals() {
    JsonNode early = dc1.write(transaction("early", Instant.now().minusSeconds(60))).json();
    Instant knownAt = Instant.parse(early.get("recordedAt").asText());
    eventually(() -> assertThat(Instant.now()).isAfter(knownAt.plusMillis(1)));
    dc1.write(transaction("late", knownAt.minusSeconds(120))).expect(201);

    assertThat(dc1.history(card, "knownAt=" + knownAt)).containsExactly(early);
    assertThat(features("windows=2h&knownAt=" + knownAt).at("/windows/2h/count").asInt()).isOne();
    assertThat(features("windows=2h").at("/windows/2h/count").asInt()).isEqualTo(2);
  }

  @Test
  void aWindowExcludesItsStartAndIncludesItsEnd() throws IOException {
    Instant end = MARCH.plusSeconds(3600);
    dc1.store(
        List.of(
            transaction("start", MARCH),
            transaction("a", MARCH.plusMillis(1))
                .put("amount", 500)
                .put("merchantId", "m")
                .put("country", "de"),
            transaction("b", end).put("amount", 1000).put("merchantName", "Shop"),
            transaction("declined", end).put("status", "declined"),
            transaction("refund", end).put("type", "refund").put("amount", 300),
            transaction("after", end.plusMillis(1))));

    assertThat(features("windows=1h&at=" + end).at("/windows/1h"))
        .isEqualTo(
            Api.JSON.readTree(
                """
                {"count": 4, "declined": 1, "merchants": 2, "countries": 1, "returned": {"EUR": 300},
                 "spend": {"EUR": {"count": 2, "sum": 1500, "mean": 750.0, "max": 1000, "stddev": 250.0}}}
                """));
  }

  @Test
  void aSwipeInASecondCityIsFlaggedBeforeItIsStoredAndCountsOnce() {
    dc1.write(transaction("london", MARCH).put("latitude", 51.5074).put("longitude", -0.1278))
        .expect(201);
    ObjectNode swipe =
        transaction("new-york", MARCH.plusSeconds(600))
            .put("latitude", 40.7128)
            .put("longitude", -74.006);

    JsonNode nameless = dc1.post("/v1/features", swipe.deepCopy().without("id")).expect(200).json();
    JsonNode before = dc1.post("/v1/features", swipe).expect(200).json();
    dc1.write(swipe).expect(201);

    assertThat(nameless.at("/travel/impossible").asBoolean()).isTrue();
    assertThat(before.at("/travel/km").asDouble()).isEqualTo(5570.2);
    assertThat(before.at("/windows/1h/count").asInt()).isEqualTo(2);
    assertThat(dc1.post("/v1/features", swipe).json()).isEqualTo(before);
  }

  @Test
  void featuresAnswerAtEitherEndOfTime() {
    storeAt(0);
    for (String at : List.of("0000-01-01T00:00:00.000Z", "9999-12-31T23:59:59.999Z")) {
      JsonNode answer = features("windows=400d&at=" + at);
      assertThat(answer.get("at").asText()).isEqualTo(at);
      assertThat(answer.at("/windows/400d/count").asInt(-1)).isZero();
    }
    assertThat(dc1.history(card, "to=0000-01-01")).isEmpty();
  }

  @Test
  void aClientThatAcceptsGzipIsNotMadeToWaitForIt() {
    storeAt(LongStream.range(0, 500).toArray());
    Received answer =
        dc1.get(transactions("from=2026-01-01"), "Accept-Encoding", "gzip").expect(200);
    assertThat(answer.header("Content-Encoding")).isNull();
    assertThat(answer.json().get("transactions")).hasSize(500);
  }

  @Test
  void aReadGivesUpAtItsDeadline() {
    dc1.get(transactions(""), "Cardtrail-Deadline-Ms", "60000").expect(200);
    dc1.get(transactions(""), "Cardtrail-Deadline-Ms", "0").refused(ErrorCode.DEADLINE_PASSED);
    cluster.stalledCards().add(card);
    try {
      for (String read : List.of("/transactions", "/transactions/a", "/features")) {
        dc1.get("/v1/cards/" + card + read, "Cardtrail-Deadline-Ms", "50")
            .refused(ErrorCode.DEADLINE_PASSED);
      }
      dc1.post("/v1/features", transaction("a", MARCH), "Cardtrail-Deadline-Ms", "50")
          .refused(ErrorCode.DEADLINE_PASSED);
    } finally {
      cluster.stalledCards().clear();
    }
  }

  private JsonNode features(String query) {
    return dc1.get("/v1/cards/" + card + "/features?" + query).expect(200).json();
  }
}
