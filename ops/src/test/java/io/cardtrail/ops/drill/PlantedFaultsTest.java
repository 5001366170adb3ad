package io.cardtrail.ops.drill;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.cardtrail.ops.ApiClient;
import io.cardtrail.ops.cluster.Member;
import io.cardtrail.schema.Secret;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A drill's own traffic, client and checker, against a small service with one planted fault. */
class PlantedFaultsTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int REQUESTS = 150;

  private enum Fault {
    NONE,
    DROPS_A_WRITE,
    STORES_A_RETRY_AGAIN,
    HIDES_THE_NEWEST_ROW_UNDER_LOAD,
    REFUSES_LOOKUPS
  }

  private final List<JsonNode> stored = new ArrayList<>();
  private volatile boolean underLoad = true;

  @Test
  void aSoundServicePasses() throws IOException {
    Result result = drill(Fault.NONE);

    assertThat(result.problems()).isEmpty();
    assertThat(result.passed()).isTrue();
    assertThat(result.requests()).isEqualTo(REQUESTS);
    assertThat(result.acknowledged()).isEqualTo(stored.size());
    assertThat(JSON.valueToTree(result).fieldNames())
        .toIterable()
        .contains("drill", "passed", "acknowledged", "lost", "duplicated", "failedRequests")
        .contains("staleReads", "longestRequestMs", "phases")
        .doesNotContain("history");
  }

  @Test
  void aLossIsCaughtAndReported(@TempDir Path dir) throws IOException {
    Result result = drill(Fault.DROPS_A_WRITE);

    assertThat(result.passed()).isFalse();
    assertThat(result.lost()).isEqualTo(1);
    assertThat(Report.text(result)).contains("FAILED", "1 lost", "/t7");
    Report.page("a setting", List.of(result)).write(dir.resolve("report.html"));
    assertThat(Files.readString(dir.resolve("report.html"))).contains("1 lost", "dc2 slowest");
  }

  @Test
  void aDuplicateIsCaught() throws IOException {
    Result result = drill(Fault.STORES_A_RETRY_AGAIN);

    assertThat(result.passed()).isFalse();
    assertThat(result.duplicated()).isPositive();
    assertThat(result.lost() + result.staleReads()).isZero();
  }

  @Test
  void aStaleReadIsCaughtThoughAllIsThereInTheEnd() throws IOException {
    Result result = drill(Fault.HIDES_THE_NEWEST_ROW_UNDER_LOAD);

    assertThat(result.passed()).isFalse();
    assertThat(result.staleReads()).isPositive();
    assertThat(result.lost() + result.duplicated()).isZero();
  }

  @Test
  void aFailedRequestIsCaught() throws IOException {
    Result result = drill(Fault.REFUSES_LOOKUPS);

    assertThat(result.passed()).isFalse();
    assertThat(result.failedRequests()).isPositive();
  }

  @Test
  void aDrillWithoutTrafficProvesNothing() {
    assertThat(Result.of("idle", 1, new History(), List.of(), List.of()).passed()).isFalse();
  }

  private Result drill(Fault fault) throws IOException {
    HttpServer server = HttpServer.create(Member.socketAddress(0), 0);
    server.createContext("/", exchange -> serve(exchange, fault));
    server.start();
    try {
      URI url = URI.create("http://127.0.0.1:" + server.getAddress().getPort());
      ApiClient api = new ApiClient(url, new Secret("key"));
      History history = new History();
      history.phases.add(new History.PhaseStart(Phase.DURING, 0));
      List<Client> clients =
          List.of(new Client("dc1", api, history), new Client("dc2", api, history));
      Traffic traffic = new Traffic(clients, "card", 1);
      for (int i = 0; i < REQUESTS; i++) {
        traffic.next().accept(history.nowNanos());
      }
      underLoad = false;
      Holdings holdings = new Inventory(history).through(new Region("dc1", api));
      return Result.of("planted", 1, history, List.of(holdings), List.of());
    } finally {
      server.stop(0);
    }
  }

  private void serve(HttpExchange exchange, Fault fault) throws IOException {
    List<String> path = Splitter.on('/').splitToList(exchange.getRequestURI().getPath());
    ObjectNode answer = JSON.createObjectNode();
    if (path.contains("batch")) {
      ArrayNode results = answer.putArray("results");
      for (JsonNode item : JSON.readTree(exchange.getRequestBody())) {
        store(item, fault);
        results.addObject().put("status", 201);
      }
      reply(exchange, 200, answer);
    } else if (exchange.getRequestMethod().equals("POST")) {
      reply(exchange, 201, store(JSON.readTree(exchange.getRequestBody()), fault));
    } else if (path.contains("conflicts")) {
      reply(exchange, 200, answer);
    } else if (path.size() == 5) {
      List<JsonNode> rows = having("card", path.get(3));
      int hidden = fault == Fault.HIDES_THE_NEWEST_ROW_UNDER_LOAD && underLoad ? 1 : 0;
      answer.putArray("transactions").addAll(rows.subList(0, rows.size() - hidden));
      reply(exchange, 200, answer);
    } else if (fault == Fault.REFUSES_LOOKUPS) {
      reply(exchange, 503, answer);
    } else {
      List<JsonNode> rows = having("id", path.get(5));
      reply(exchange, rows.isEmpty() ? 404 : 200, rows.isEmpty() ? answer : rows.get(0));
    }
  }

  private JsonNode store(JsonNode payment, Fault fault) {
    JsonNode row = ((ObjectNode) payment).put("recordedAt", "2027-01-02T17:15:14.120Z");
    boolean dropped = fault == Fault.DROPS_A_WRITE && row.path("id").asText().equals("t7");
    if (!dropped && (fault == Fault.STORES_A_RETRY_AGAIN || !stored.contains(row))) {
      stored.add(row);
    }
    return row;
  }

  private List<JsonNode> having(String field, String value) {
    return stored.stream().filter(row -> row.path(field).asText().equals(value)).toList();
  }

  private static void reply(HttpExchange exchange, int status, JsonNode body) throws IOException {
    try (exchange) {
      exchange.getResponseHeaders().add("Cardtrail-Datacenter", "dc1");
      exchange.getResponseHeaders().add("Cardtrail-Mode", "local");
      // On a kept connection, this server's separate header and body wait for a delayed ACK.
      exchange.getResponseHeaders().add("Connection", "close");
      byte[] bytes = body.toString().getBytes(UTF_8);
      exchange.sendResponseHeaders(status, bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }
}
