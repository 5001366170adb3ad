package io.cardtrail.ops.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cardtrail.ops.ApiClient;
import io.cardtrail.ops.CommandFailure;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;

/** Three invented cards with a month of history, each showing something that a scorer looks for. */
final class SampleCards {
  static final String EVERYDAY = "card_everyday";
  private static final String TRAVELLER = "card_traveller";
  private static final String CLONED = "card_cloned";
  static final List<String> CARDS = List.of(EVERYDAY, TRAVELLER, CLONED);

  private record City(String country, String currency, double latitude, double longitude) {}

  private record Shop(String name, String category, int usualAmount) {}

  private static final City BERLIN = new City("DE", "EUR", 52.52, 13.405);
  private static final City LONDON = new City("GB", "GBP", 51.507, -0.128);
  private static final City TOKYO = new City("JP", "JPY", 35.676, 139.65);
  private static final City NEW_YORK = new City("US", "USD", 40.713, -74.006);
  private static final Shop ELECTRONICS = new Shop("Electronics store", "5732", 90_000);
  private static final List<Shop> SHOPS =
      List.of(
          new Shop("Corner bakery", "5462", 450),
          new Shop("Supermarket", "5411", 3800),
          new Shop("City transit", "4111", 320),
          new Shop("Café", "5812", 900),
          new Shop("Pharmacy", "5912", 1500));

  private final Random random = new Random(1);
  private final ArrayNode batch = JsonNodeFactory.instance.arrayNode();
  private final Instant now;

  private SampleCards(Instant now) {
    this.now = now.truncatedTo(ChronoUnit.SECONDS);
  }

  static void load(ApiClient api, Instant now) {
    JsonNode answer = ApiClient.json(api.post("/v1/transactions/batch", endingAt(now).toString()));
    if (answer.path("failed").asInt() > 0) {
      throw new CommandFailure("a sample was refused: " + answer.findPath("detail").asText());
    }
  }

  static ArrayNode endingAt(Instant now) {
    SampleCards samples = new SampleCards(now);
    samples.stay(EVERYDAY, BERLIN, 29, 0);
    samples.stay(TRAVELLER, BERLIN, 29, 12);
    samples.stay(TRAVELLER, TOKYO, 11, 4);
    samples.stay(TRAVELLER, BERLIN, 3, 0);
    samples.stay(CLONED, LONDON, 29, 1);
    samples.swipe(CLONED, LONDON, SHOPS.get(0), Duration.ofMinutes(40));
    samples.swipe(CLONED, NEW_YORK, ELECTRONICS, Duration.ofMinutes(12));
    samples.swipe(CLONED, NEW_YORK, ELECTRONICS, Duration.ofMinutes(9)).put("status", "declined");
    return samples.batch;
  }

  private void stay(String card, City city, int fromDaysAgo, int toDaysAgo) {
    for (int i = 0; i < 2 * (fromDaysAgo - toDaysAgo); i++) {
      long seconds = random.nextLong(Duration.ofDays(fromDaysAgo - toDaysAgo).toSeconds());
      Shop shop = SHOPS.get(random.nextInt(SHOPS.size()));
      swipe(card, city, shop, Duration.ofDays(toDaysAgo).plusSeconds(seconds));
    }
  }

  private ObjectNode swipe(String card, City city, Shop shop, Duration ago) {
    Instant at = now.minus(ago);
    return batch
        .addObject()
        .put("id", "sample-" + at.getEpochSecond() + "-" + batch.size())
        .put("card", card)
        .put("occurredAt", at.toString())
        .put("amount", shop.usualAmount() / 2 + random.nextInt(shop.usualAmount()))
        .put("currency", city.currency())
        .put("channel", "in-person")
        .put("merchantId", city.country() + "-" + shop.category())
        .put("merchantName", shop.name())
        .put("merchantCategory", shop.category())
        .put("country", city.country())
        .put("latitude", city.latitude())
        .put("longitude", city.longitude());
  }
}
