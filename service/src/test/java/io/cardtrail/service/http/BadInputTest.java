package io.cardtrail.service.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputTest extends OnTwoRegions {
  @AfterEach
  void nothingWasStored() {
    assertThat(dc1.history(card)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          amount     | 12.99
          amount     | 12.0
          amount     | "1299"
          amount     | -1
          amount     | 1000000000000
          amount     | 18446744073709551617
          amount     | null
          ammount    | 5
          currency   | "EURO"
          occurredAt | "2026-03-01T10:00:00"
          occurredAt | 1709296652087
          occurredAt | "2026-02-30T10:00:00Z"
          occurredAt | "1969-12-31T23:59:59Z"
          id         | "a/b"
          id         | ".."
          id         | null
          card       | 4000123412341234
          type       | "gift"
          country    | "Germany"
          attributes | {"CVV2": "123"}
          attributes | {"score": 1}
          """)
  void aBadFieldIsNamed(String field, String json) {
    dc1.write(transaction("a", MARCH).putRawValue(field, new RawValue(json)))
        .refused(ErrorCode.INVALID_FIELD, field);
  }

  @Test
  void rulesThatSpanFieldsOrTimeNameTheirField() {
    dc1.write(transaction("a", Instant.now().plus(Duration.ofDays(2))))
        .refused(ErrorCode.INVALID_FIELD, "occurredAt");
    dc1.write(transaction("a", MARCH).put("description", "x".repeat(257)))
        .refused(ErrorCode.INVALID_FIELD, "description");
    dc1.write(transaction("a", MARCH).put("latitude", 1))
        .refused(ErrorCode.INVALID_FIELD, "longitude");
    dc1.write(transaction("a", MARCH), "Idempotency-Key", "b")
        .refused(ErrorCode.INVALID_FIELD, "id");
    dc1.batch(List.of(transaction("a", MARCH)), "Idempotency-Key", "a")
        .refused(ErrorCode.INVALID_PARAMETER, "Idempotency-Key");
  }

  @Test
  void aBodyThatIsNotOneJsonValueIsMalformed() {
    String good = transaction("a", MARCH).toString();
    for (String body :
        List.of(
            "",
            "{",
            "not json",
            "[1",
            good + good,
            good.replace("}", ",\"amount\":1}"),
            "[".repeat(30_000))) {
      dc1.write(body).refused(ErrorCode.MALFORMED_JSON);
      dc1.batch(body).refused(ErrorCode.MALFORMED_JSON);
    }
    dc1.batch("[" + good + ",").refused(ErrorCode.MALFORMED_JSON);
    String accented = transaction("a", MARCH).put("description", "é").toString();
    dc1.send("POST", "/v1/transactions", BodyPublishers.ofString(accented, ISO_8859_1))
        .refused(ErrorCode.MALFORMED_JSON);
  }

  @ParameterizedTest
  @CsvSource({
    "transactions?limit=0, limit",
    "transactions?limit=50001, limit",
    "transactions?limit=ten, limit",
    "transactions?limit=1&limit=2, limit",
    "transactions?from=yesterday, from",
    "transactions?from=2026-03-02&to=2026-03-01, from",
    "transactions?order=up, order",
    "transactions?form=2026-03-01, form",
    "transactions/a%20b, id",
    "features?windows=401d, windows",
    "features?windows=0h, windows",
    "features?windows=1w, windows",
    "features?at=9999-12-31T23:00:00-10:00, at",
    "features?knownAt=0000-01-01T00:00:00%2B10:00, knownAt",
    "'features?windows=1m,2m,3m,4m,5m,6m,7m,8m,9m', windows",
    "features?at=2026-03-01T10:00:00+01:00, at"
  })
  void aBadParameterIsNamed(String request, String parameter) {
    dc1.get("/v1/cards/x/" + request).refused(ErrorCode.INVALID_PARAMETER, parameter);
  }

  @Test
  void badCursorsDeadlinesPathsAndMethodsAreProblemsToo() {
    dc1.get(transactions("cursor=xyz")).refused(ErrorCode.INVALID_CURSOR);
    dc1.get(transactions("from=%ff")).refused(ErrorCode.INVALID_PARAMETER);
    dc1.get(transactions(""), "Cardtrail-Deadline-Ms", "soon").refused(ErrorCode.INVALID_PARAMETER);
    dc1.get("/v1/cards/a%2Fb/transactions").refused(ErrorCode.BAD_REQUEST);
    dc1.get("/v1/nothing").refused(ErrorCode.NOT_FOUND);
    dc1.get("/nothing").refused(ErrorCode.NOT_FOUND);
    assertThat(dc1.get("/v1/transactions").refused(ErrorCode.METHOD_NOT_ALLOWED).header("Allow"))
        .isEqualTo("POST");
    dc1.write(transaction("a", MARCH), "Content-Encoding", "gzip")
        .refused(ErrorCode.UNSUPPORTED_ENCODING);
  }

  @Test
  void oversizedInputIsRefused() {
    ObjectNode fat = transaction("a", MARCH).put("description", "x".repeat(70_000));
    dc1.write(fat).refused(ErrorCode.TOO_LARGE);
    dc1.send(
            "POST",
            "/v1/transactions",
            BodyPublishers.fromPublisher(BodyPublishers.ofString(fat.toString())))
        .refused(ErrorCode.TOO_LARGE);
    assertThat(dc1.batch(List.of(fat)).json().findValuesAsText("code"))
        .containsExactly("too-large");
    dc1.batch(Collections.nCopies(10_001, transaction("a", MARCH))).refused(ErrorCode.TOO_LARGE);
    dc1.batch(Collections.nCopies(250, fat)).refused(ErrorCode.TOO_LARGE);
  }
}
