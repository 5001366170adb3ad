package io.cardtrail.ops.promises;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.Random;
import java.util.UUID;

/** A card that no other test uses, and its transactions. */
record Card(String token) {
  static final LocalDate DAY = LocalDate.of(2026, 3, 14);

  private static final int BULKY_ROWS = 250;

  static Card fresh() {
    return new Card("card_" + UUID.randomUUID());
  }

  ObjectNode purchase(String id, LocalDate day, long amount) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("id", id)
        .put("card", token)
        .put("occurredAt", day.atTime(12, 0).toInstant(ZoneOffset.UTC).toString())
        .put("amount", amount)
        .put("currency", "EUR");
  }

  /** So much text that does not compress that the day's block takes more than one chunk. */
  ArrayNode bulkyDay(LocalDate day) {
    Random random = new Random(day.toEpochDay());
    ArrayNode rows = JsonNodeFactory.instance.arrayNode();
    for (int row = 0; row < BULKY_ROWS; row++) {
      ObjectNode purchase = purchase(day + "-" + row, day, row);
      for (int key = 0; key < 8; key++) {
        byte[] noise = new byte[192];
        random.nextBytes(noise);
        purchase
            .withObject("/attributes")
            .put("noise" + key, Base64.getUrlEncoder().encodeToString(noise));
      }
      rows.add(purchase);
    }
    return rows;
  }
}
