package io.cardtrail.ops.drill;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.cardtrail.service.json.Timestamps;
import java.time.Instant;

/**
 * One version of a transaction. Two versions of an id differ in both amount and merchant, so a row
 * mixed from the two equals neither.
 */
record Payment(String card, String id, long occurredAt, long amount, String merchant) {

  static Payment from(JsonNode json) {
    return new Payment(
        json.path("card").asText(),
        json.path("id").asText(),
        Instant.parse(json.path("occurredAt").asText()).toEpochMilli(),
        json.path("amount").asLong(),
        json.path("merchantName").asText());
  }

  JsonNode toJson() {
    return JsonNodeFactory.instance
        .objectNode()
        .put("id", id)
        .put("card", card)
        .put("occurredAt", Timestamps.format(occurredAt))
        .put("amount", amount)
        .put("currency", "EUR")
        .put("merchantName", merchant);
  }

  /** Names the transaction whatever its version. */
  String key() {
    return card + "/" + id;
  }
}
