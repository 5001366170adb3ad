package io.cardtrail.service.http;

import com.google.common.base.Splitter;
import io.cardtrail.service.domain.FieldRules;
import io.cardtrail.service.latency.Latencies;
import io.cardtrail.service.latency.Operation;
import io.cardtrail.service.latency.Window;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** How long this instance's requests took. */
final class LatencyResource {
  private static final Parameter WINDOW =
      Parameter.query("window", "`1m` (default), `5m` or `1h`.");
  private static final Parameter OPERATIONS =
      Parameter.query(
          "operation", "Operations to take together, like `read,lookup`. Default: all.");

  private final Latencies latencies;

  LatencyResource(Latencies latencies) {
    this.latencies = latencies;
  }

  List<Route> routes() {
    return List.of(
        Route.of("getLatency", "GET", "/v1/latency")
            .summary("Read percentiles by operation, datacenter and mode")
            .allow(Scope.READ, Scope.ADMIN)
            .parameters(WINDOW)
            .answers(200, "LatencyReport", "Reading resets nothing.")
            .to(call -> Reply.ok(latencies.report(window(call)))),
        Route.of("getLatencyTimeline", "GET", "/v1/latency/timeline")
            .summary("Read percentiles over time, by mode")
            .allow(Scope.READ, Scope.ADMIN)
            .parameters(WINDOW, OPERATIONS)
            .answers(200, "LatencyTimeline", "What the console draws.")
            .to(call -> Reply.ok(latencies.timeline(window(call), operations(call)))));
  }

  private static Window window(Call call) {
    return call.choice(WINDOW, Window.values()).orElse(Window.ONE_MINUTE);
  }

  private static Set<Operation> operations(Call call) {
    return call.parse(
            OPERATIONS,
            text ->
                Splitter.on(',')
                    .splitToStream(text)
                    .map(name -> FieldRules.choice(OPERATIONS.name(), Operation.values(), name))
                    .collect(Collectors.toSet()))
        .orElse(EnumSet.allOf(Operation.class));
  }
}
