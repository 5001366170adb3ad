package io.cardtrail.ops.drill;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;

/** A stored transaction, as an answer or the record table shows it. */
record Row(Payment payment, long recordedAt) {

  static Row from(JsonNode json) {
    return new Row(
        Payment.from(json), Instant.parse(json.path("recordedAt").asText()).toEpochMilli());
  }
}
