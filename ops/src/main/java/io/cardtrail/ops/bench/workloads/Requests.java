package io.cardtrail.ops.bench.workloads;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.cardtrail.ops.bench.load.Request;
import io.cardtrail.service.domain.Days;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.json.Timestamps;
import io.cardtrail.service.json.TransactionJson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;

/** The API's requests. Bodies are in the form of answers, whose recordedAt a request ignores. */
public final class Requests {
  public static final int MOST_ROWS = 50_000;
  private static final ObjectMapper JSON = new ObjectMapper();

  private Requests() {}

  /** A card's whole history in one page. */
  public static Request window(Dataset data, int card) {
    return slice(data, card, "limit=" + MOST_ROWS);
  }

  static Request slice(Dataset data, int card, String parameters) {
    return slice(data.card(card), data.firstDay(), data.endDay(), parameters);
  }

  public static Request slice(String card, int firstDay, int endDay, String parameters) {
    return Request.get(
        "/v1/cards/"
            + card
            + "/transactions?from="
            + LocalDate.ofEpochDay(firstDay)
            + "&to="
            + LocalDate.ofEpochDay(endDay)
            + "&"
            + parameters);
  }

  static Request nextPage(String card, String cursor, int limit) {
    return Request.get("/v1/cards/" + card + "/transactions?limit=" + limit + "&cursor=" + cursor);
  }

  static Request lookup(Transaction row) {
    return Request.get("/v1/cards/" + row.card() + "/transactions/" + row.id());
  }

  /** An hour short of the data's end, so that every window cuts through days. */
  static Request features(Dataset data, int card) {
    String at = Timestamps.format(Days.startOf(data.endDay()) - 3_599_000);
    return Request.get("/v1/cards/" + data.card(card) + "/features?at=" + at);
  }

  static Request score(Transaction swipe) {
    return Request.post("/v1/features", TransactionJson.bytes(new Recorded(swipe, 0, 0)), 200);
  }

  static Request write(Transaction row) {
    return Request.post("/v1/transactions", TransactionJson.bytes(new Recorded(row, 0, 0)), 201);
  }

  public static Request batch(List<Transaction> rows) throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream(rows.size() * 300);
    try (JsonGenerator out = JSON.createGenerator(body)) {
      out.writeStartArray();
      for (Transaction row : rows) {
        TransactionJson.write(out, row, 0);
      }
      out.writeEndArray();
    }
    return Request.post("/v1/transactions/batch", body.toByteArray(), 200);
  }

  public static JsonNode parse(byte[] answer) throws IOException {
    return JSON.readTree(answer);
  }
}
