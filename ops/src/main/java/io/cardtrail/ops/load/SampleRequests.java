package io.cardtrail.ops.load;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.cardtrail.ops.ApiClient;
import io.cardtrail.service.json.Timestamps;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.Random;
import java.util.UUID;

/** What a fraud scorer might send: scores, writes and reads of history. For one thread. */
final class SampleRequests {
  private static final int CARDS = 50;
  private static final int MERCHANTS = 20;

  private final Random random = new Random();

  HttpRequest.Builder next(ApiClient region) {
    String card = "load-" + random.nextInt(CARDS);
    return switch (random.nextInt(3)) {
      case 0 -> postSwipe(region.request("/v1/features"), card);
      case 1 -> postSwipe(region.request("/v1/transactions"), card);
      default -> region.request("/v1/cards/" + card + "/transactions?limit=200");
    };
  }

  private HttpRequest.Builder postSwipe(HttpRequest.Builder request, String card) {
    String swipe =
        JsonNodeFactory.instance
            .objectNode()
            .put("id", UUID.randomUUID().toString())
            .put("card", card)
            .put("occurredAt", Timestamps.format(System.currentTimeMillis()))
            .put("amount", 100 + random.nextInt(9900))
            .put("currency", "EUR")
            .put("status", random.nextInt(20) == 0 ? "declined" : "approved")
            .put("merchantName", "Sample shop " + random.nextInt(MERCHANTS))
            .put("country", "DE")
            .toString();
    return request.header("Content-Type", "application/json").POST(BodyPublishers.ofString(swipe));
  }
}
