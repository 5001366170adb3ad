package io.cardtrail.service.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cardtrail.service.simulation.MemoryCluster;
import java.time.Instant;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** Gives a test class a service in each datacenter. Each test has a card of its own. */
abstract class OnTwoRegions {
  static final Instant MARCH = Instant.parse("2026-03-01T00:00:00Z");

  static MemoryCluster cluster;
  static Region first;
  static Region second;
  static Api dc1;
  static Api dc2;

  final String card = Api.newCard();

  @BeforeAll
  static void startRegions() throws Exception {
    cluster = new MemoryCluster();
    first = new Region("dc1", cluster);
    second = new Region("dc2", cluster);
    dc1 = first.api;
    dc2 = second.api;
  }

  @AfterAll
  static void stopRegions() throws Exception {
    first.close();
    second.close();
  }

  ObjectNode transaction(String id, Instant at) {
    return Api.transaction(card, id, at);
  }

  String transactions(String query) {
    return "/v1/cards/" + card + "/transactions?" + query;
  }
}
