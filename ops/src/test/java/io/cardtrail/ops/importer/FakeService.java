package io.cardtrail.ops.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;

/** The batch resource on loopback, with its idempotency and with faults to order. */
final class FakeService implements AutoCloseable {
  static final int WORK = 0;
  static final int STORE_AND_HANG_UP = -1;
  private static final ObjectMapper JSON = new ObjectMapper();

  final Map<String, JsonNode> stored = new ConcurrentHashMap<>();
  final List<Integer> batchSizes = new CopyOnWriteArrayList<>();
  volatile String lastQuery;

  /** The status for a whole request, by its number from 1. */
  volatile IntUnaryOperator requestFault = number -> WORK;

  volatile ToIntFunction<JsonNode> itemFault = item -> WORK;

  private final HttpServer server;

  FakeService() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/v1/transactions/batch", this::handle);
    server.start();
  }

  URI url() {
    return URI.create("http://localhost:" + server.getAddress().getPort());
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      List<String> lines =
          new String(exchange.getRequestBody().readAllBytes(), UTF_8).lines().toList();
      lastQuery = exchange.getRequestURI().getQuery();
      batchSizes.add(lines.size());
      int fault = requestFault.applyAsInt(batchSizes.size());
      ObjectNode answer = JSON.createObjectNode();
      if (fault > 0) {
        answer.put("status", fault).put("code", "planted").put("detail", "a planted fault");
      } else {
        ArrayNode results = answer.putArray("results");
        for (String line : lines) {
          results.addObject().put("status", store(JSON.readTree(line))).put("detail", "refused");
        }
      }
      if (fault != STORE_AND_HANG_UP) {
        byte[] body = JSON.writeValueAsBytes(answer);
        exchange.sendResponseHeaders(fault > 0 ? fault : 200, body.length);
        exchange.getResponseBody().write(body);
      }
    }
  }

  private int store(JsonNode item) {
    int fault = itemFault.applyAsInt(item);
    if (fault != WORK) {
      return fault;
    }
    JsonNode earlier = stored.putIfAbsent(item.get("card") + " " + item.get("id"), item);
    if (earlier == null) {
      return 201;
    }
    return earlier.equals(item) ? 200 : 422;
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
