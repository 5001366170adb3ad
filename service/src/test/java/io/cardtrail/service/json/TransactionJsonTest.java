package io.cardtrail.service.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.cardtrail.service.domain.Days;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Samples;
import java.io.IOException;
import java.time.Instant;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TransactionJsonTest {
  @Test
  void everyFieldComesBack() throws IOException {
    Recorded row = Samples.recorded(Samples.EVERY_FIELD, 5);
    byte[] json = TransactionJson.bytes(row);

    assertThat(TransactionJson.read(json, 0, json.length, row.fingerprint())).isEqualTo(row);
    JsonNode shown = new ObjectMapper().readTree(json);
    assertThat(shown.get("merchantName").asText()).isEqualTo(row.transaction().merchantName());
    assertThat(shown.get("description").asText()).isEqualTo(row.transaction().description());
  }

  @Test
  void absentFieldsAreLeftOut() {
    assertThat(new String(TransactionJson.bytes(Samples.row("t", 1)), UTF_8))
        .isEqualTo(
            """
            {"id":"t","card":"card_1","occurredAt":"1970-01-01T00:00:00.001Z","amount":100,\
            "currency":"EUR","type":"purchase","status":"approved",\
            "recordedAt":"2024-10-04T12:00:00.000Z"}\
            """);
  }

  @Test
  void timestampsAgreeWithTheJdk() {
    new Random(1)
        .longs(5000, 0, Days.startOf(Days.LAST))
        .forEach(
            millis -> {
              String text = Timestamps.format(millis);
              assertThat(Instant.parse(text).toEpochMilli()).isEqualTo(millis);
              assertThat(Timestamps.parse(text)).isEqualTo(millis);
            });
  }
}
