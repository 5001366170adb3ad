package io.cardtrail.service.http;

import static io.cardtrail.service.http.Api.atOnce;
import static io.cardtrail.service.http.Api.eventually;
import static io.cardtrail.service.http.Api.ids;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Joiner;
import io.cardtrail.service.http.Api.Received;
import java.io.ByteArrayInputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WritesTest extends OnTwoRegions {
  @Test
  void everyFieldComesBack() {
    ObjectNode sent =
        transaction("a:1*=", MARCH.plusMillis(120))
            .put("type", "refund")
            .put("status", "declined")
            .put("channel", "online")
            .put("relatedId", "t1")
            .put("merchantId", "m-1")
            .put("merchantName", "Café \"東京\" \\ 🍜")
            .put("merchantCategory", "5812")
            .put("terminalId", "T1")
            .put("customerId", "c1")
            .put("description", "<b>a\nb</b>'; --")
            .put("country", "JP")
            .put("latitude", 35.6762)
            .put("longitude", 139.6503);
    sent.putObject("attributes").put("device", "ü1");

    Received created = dc1.write(sent).expect(201);

    JsonNode echoed = ((ObjectNode) created.json()).without("recordedAt");
    assertThat(echoed).isEqualTo(sent);
    assertThat(created.header("Cardtrail-Datacenter")).isEqualTo("dc1");
    assertThat(created.header("Cardtrail-Mode")).isEqualTo("local");
    assertThat(dc1.history(card)).containsExactly(created.json());
    assertThat(dc1.get(created.header("Location")).json()).isEqualTo(created.json());
    dc1.get(created.header("Location") + "x").refused(ErrorCode.NOT_FOUND);
  }

  @Test
  void aRetrySpelledDifferentlyIsAReplay() {
    JsonNode stored =
        dc1.write(transaction("a", MARCH).put("occurredAt", "2026-03-01T00:30:00.123456+01:00"))
            .expect(201)
            .json();
    ObjectNode again =
        transaction("", Instant.parse("2026-02-28T23:30:00.123Z"))
            .put("currency", "eur")
            .put("type", "purchase")
            .putNull("description");

    Received replay = dc1.write(again, "Idempotency-Key", "\"a\"").expect(200);

    assertThat(replay.json()).isEqualTo(stored);
    assertThat(replay.header("Idempotent-Replayed")).isEqualTo("true");
    assertThat(dc1.history(card, "from=2026-02-28&to=2026-03-01")).containsExactly(stored);
  }

  @Test
  void anIdReusedWithOtherContentChangesNothing() {
    JsonNode stored = dc1.write(transaction("a", MARCH)).expect(201).json();

    dc1.write(transaction("a", MARCH).put("amount", 1)).refused(ErrorCode.ID_REUSED);
    dc1.write(transaction("a", MARCH).put("merchantName", "x")).refused(ErrorCode.ID_REUSED);
    dc2.write(transaction("a", MARCH.plus(Duration.ofDays(90)))).refused(ErrorCode.ID_REUSED);

    assertThat(dc1.history(card)).containsExactly(stored);
    dc1.write(Api.transaction(Api.newCard(), "a", MARCH)).expect(201);
  }

  @Test
  void racingVersionsHaveOneWinner() {
    List<Received> answers =
        atOnce(16, n -> dc1.write(transaction("a", MARCH).put("amount", n))).stream()
            .map(CompletableFuture::join)
            .sorted(Comparator.comparing(Received::status))
            .toList();

    assertThat(dc1.history(card)).containsExactly(answers.get(0).expect(201).json());
    answers.subList(1, 16).forEach(answer -> answer.refused(ErrorCode.ID_REUSED));
  }

  @Test
  void aRetryThroughBothRegionsCountsOnce() {
    for (int n = 0; n < 10; n++) {
      ObjectNode row = transaction("t" + n, MARCH.plusMillis(n));
      atOnce(2, region -> (region == 0 ? dc1 : dc2).write(row))
          .forEach(answer -> assertThat(answer.join().status()).isIn(200, 201));
    }
    assertThat(dc1.history(card)).hasSize(10);
    eventually(() -> assertThat(dc2.history(card)).isEqualTo(dc1.history(card)));
  }

  @Test
  void batchItemsAndMalformedLinesStandAlone() {
    ObjectNode good = transaction("a", MARCH);
    String lines =
        Joiner.on("\r\n")
            .join(
                good,
                transaction("b", MARCH).put("amount", -1),
                "",
                good,
                "{\"id\":",
                good.deepCopy().put("amount", 2),
                transaction("c", MARCH));

    JsonNode answer =
        dc1.batch(lines, "Content-Type", "application/x-ndjson; charset=utf-8").expect(200).json();

    assertThat(answer.findValuesAsText("status"))
        .containsExactly("201", "422", "200", "400", "422", "201");
    assertThat(answer.findValuesAsText("code"))
        .containsExactly("invalid-field", "malformed-json", "id-reused");
    assertThat(answer.get("failed").asInt()).isEqualTo(3);
    assertThat(ids(dc1.history(card))).containsExactly("c", "a");
  }

  @Test
  void anArraysItemsStandAloneWhateverTheyAre() {
    List<Object> items =
        List.of(
            7,
            "\"é\"",
            "null",
            "[]",
            "{\"id\":\"x\",\"id\":\"y\"}",
            transaction("a", MARCH).put("description", "東京]"));
    assertThat(dc1.batch(items).json().findValuesAsText("status"))
        .containsExactly("400", "400", "400", "400", "400", "201");
    assertThat(dc1.batch("[]").expect(200).json().get("results")).isEmpty();
  }

  @Test
  void aBatchOfUnknownLengthIsReadWhole() {
    byte[] body =
        IntStream.range(0, 1000)
            .mapToObj(n -> transaction("t" + n, MARCH).put("description", "x".repeat(200)))
            .toList()
            .toString()
            .getBytes(UTF_8);
    dc1.send(
            "POST",
            "/v1/transactions/batch",
            BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)))
        .expect(200);
    assertThat(dc1.history(card)).hasSize(1000);
    assertThat(first.gauge("cardtrail.http.receiving.bytes")).isZero();
  }

  @Test
  void onlyAnAdminsImportKeepsRecordedAt() {
    String past = "2026-03-02T00:00:00.000Z";
    String keeping = "/v1/transactions/batch?keepRecordedAt=true";
    List<ObjectNode> rows = List.of(transaction("kept", MARCH).put("recordedAt", past));

    dc1.withKey(Region.WRITE).post(keeping, rows).refused(ErrorCode.FORBIDDEN);
    dc1.post(keeping, rows).expect(200);
    dc1.write(transaction("ignored", MARCH).put("recordedAt", past)).expect(201);

    assertThat(ids(dc1.history(card, "knownAt=" + past))).containsExactly("kept");
  }

  @Test
  void aCardNumberBecomesATokenAndIsNeverRepeated() {
    String number = "4000123412341234";
    Received created = dc1.write(Api.transaction("4000 1234-1234.1234", "a", MARCH)).expect(201);
    String token = created.json().get("card").asText();

    assertThat(token).startsWith("pan1_");
    assertThat(dc2.post("/v1/tokens", "{\"card\":\"" + number + "\"}").json().get("card").asText())
        .isEqualTo(token);
    assertThat(dc1.history(token)).containsExactly(created.json());
    assertThat(
            List.of(
                created,
                dc1.get("/v1/cards/" + number + "/transactions")
                    .refused(ErrorCode.CARD_NUMBER_IN_PATH),
                dc1.get("/v1/" + number).refused(ErrorCode.NOT_FOUND),
                dc1.get(transactions(number + "=1")).refused(ErrorCode.INVALID_PARAMETER),
                dc1.write("{\"card\": x" + number + "}").refused(ErrorCode.MALFORMED_JSON),
                dc1.write(transaction("a", MARCH).put(number, 1)).refused(ErrorCode.INVALID_FIELD)))
        .allSatisfy(answer -> assertThat(answer.text() + answer.headers()).doesNotContain(number));
  }

  @Test
  void aQueuedWriteShowsAtOnceAndDrains() {
    for (int n = 1; n <= 10; n++) {
      Received queued =
          dc1.write(transaction("t" + n, MARCH), "Prefer", "wait=1, respond-async").expect(202);
      assertThat(queued.header("Cardtrail-Mode")).isEqualTo("queued");
      assertThat(dc1.history(card)).hasSize(n);
    }
    eventually(() -> assertThat(dc2.history(card)).hasSize(10));
    eventually(
        () -> assertThat(dc1.get("/v1/status").json().at("/queue/depth").asInt(-1)).isZero());
  }
}
