package io.cardtrail.ops.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.cardtrail.ops.ApiClient;
import io.cardtrail.ops.importer.ExportFormat.RowWriter;
import io.cardtrail.service.json.TransactionJson;
import java.io.IOException;
import java.time.Instant;

/** Pages through one card's history, for an operator who has an API key but no Cassandra login. */
record ServiceReader(ApiClient api) implements Source {
  private static final int PAGE_ROWS = 1000;

  @Override
  public void copy(Selection selection, RowWriter out) throws IOException {
    String path = "/v1/cards/" + selection.card() + "/transactions?limit=" + PAGE_ROWS;
    String query =
        "&order=asc&from=%s&to=%s"
            .formatted(
                Instant.ofEpochMilli(selection.from()), Instant.ofEpochMilli(selection.to()));
    while (query != null) {
      JsonNode page = api.getJson(path + query);
      for (JsonNode transaction : page.path("transactions")) {
        byte[] json = transaction.toString().getBytes(UTF_8);
        out.write(TransactionJson.read(json, 0, json.length, 0));
      }
      query = page.hasNonNull("next") ? "&cursor=" + page.path("next").asText() : null;
    }
  }
}
