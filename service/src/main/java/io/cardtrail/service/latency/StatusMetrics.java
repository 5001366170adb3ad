package io.cardtrail.service.latency;

import com.codahale.metrics.MetricRegistry;
import io.cardtrail.service.domain.DatacenterState;
import io.cardtrail.service.domain.Mode;
import io.cardtrail.service.ledger.Status;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/** Publishes an instance's status as gauges, so that alerts see what the console sees. */
public final class StatusMetrics {
  private final MetricRegistry metrics;
  private final Supplier<Status> status;

  private StatusMetrics(MetricRegistry metrics, Supplier<Status> status) {
    this.metrics = metrics;
    this.status = status;
  }

  public static void register(MetricRegistry metrics, Supplier<Status> status) {
    StatusMetrics gauges = new StatusMetrics(metrics, status);
    gauges.registerInstance();
    gauges.registerQueue();
    status.get().datacenters().forEach(datacenter -> gauges.registerDatacenter(datacenter.name()));
  }

  private void registerInstance() {
    for (Mode mode : Mode.values()) {
      flag(name("mode").with("mode", mode.text()), now -> now.mode() == mode);
    }
    flag(name("failover.held"), now -> now.held() != null);
    flag(name("draining"), Status::draining);
    gauge(name("peer.lag.seconds"), now -> now.peerLagMs() / 1000.0);
  }

  private void registerQueue() {
    gauge(name("queue.depth"), now -> (double) now.queue().depth());
    gauge(name("queue.oldest.seconds"), now -> (double) now.queue().oldestSeconds());
    gauge(name("queue.unreplicated"), now -> (double) now.queue().unreplicated());
    gauge(name("queue.bytes"), now -> (double) now.queue().bytes());
    gauge(name("queue.dead.letters"), now -> (double) now.queue().deadLetters());
    flag(name("queue.full"), now -> now.queue().full());
  }

  private void registerDatacenter(String datacenter) {
    for (DatacenterState state : DatacenterState.values()) {
      flag(
          name("datacenter.state").with("datacenter", datacenter).with("state", state.text()),
          now -> find(now, datacenter).state() == state);
    }
    gauge(
        name("datacenter.nodes").with("datacenter", datacenter),
        now -> find(now, datacenter).nodes());
    gauge(
        name("datacenter.nodes.up").with("datacenter", datacenter),
        now -> find(now, datacenter).nodesUp());
  }

  private static Status.Datacenter find(Status status, String name) {
    return status.datacenters().stream()
        .filter(datacenter -> datacenter.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private static MetricName name(String name) {
    return MetricName.of("cardtrail." + name);
  }

  private void flag(MetricName name, Predicate<Status> holds) {
    gauge(name, now -> holds.test(now) ? 1 : 0);
  }

  private void gauge(MetricName name, ToDoubleFunction<Status> value) {
    metrics.registerGauge(name.text(), () -> value.applyAsDouble(status.get()));
  }
}
