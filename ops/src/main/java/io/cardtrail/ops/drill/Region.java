package io.cardtrail.ops.drill;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import io.cardtrail.ops.ApiClient;
import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.cluster.Await;
import io.cardtrail.service.domain.DatacenterState;
import io.cardtrail.service.domain.Mode;
import java.time.Duration;
import java.util.function.Predicate;

/** A datacenter's service, and what it says of itself. */
record Region(String name, ApiClient api) {
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(3);

  /** An answer of {@code /v1/status}. */
  record Status(JsonNode json) {
    boolean in(Mode mode) {
      return json.path("mode").asText().equals(mode.text());
    }

    boolean sees(String datacenter, DatacenterState state) {
      return datacenter(datacenter).path("state").asText().equals(state.text());
    }

    int nodesUp(String datacenter) {
      return datacenter(datacenter).path("nodesUp").asInt();
    }

    long peerLagMs() {
      return json.path("peerLagMs").asLong();
    }

    long queued() {
      return json.path("queue").required("depth").asLong();
    }

    long unreplicated() {
      return json.path("queue").required("unreplicated").asLong();
    }

    private JsonNode datacenter(String name) {
      return Streams.stream(json.path("datacenters"))
          .filter(each -> each.path("name").asText().equals(name))
          .findAny()
          .orElseThrow(() -> new CommandFailure("the status does not name " + name + "."));
    }
  }

  Status status() {
    return new Status(api.getJson("/v1/status"));
  }

  /** Waits for evidence, and fails the drill if none comes. */
  void await(String what, Predicate<Status> evidence) {
    if (!Await.until(LONGEST_WAIT, () -> evidence.test(status()))) {
      throw new CommandFailure(
          "waited %d minutes for %s's service to %s. Its status: %s"
              .formatted(LONGEST_WAIT.toMinutes(), name, what, status().json()));
    }
  }
}
