package io.cardtrail.service.latency;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.codahale.metrics.MetricRegistry;
import io.cardtrail.service.domain.DatacenterState;
import io.cardtrail.service.domain.Mode;
import io.cardtrail.service.ledger.Status;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import org.junit.jupiter.api.Test;

class PrometheusFamiliesTest {
  private final MetricRegistry metrics = new MetricRegistry();
  private final Latencies latencies =
      new Latencies(metrics, Duration.ofMillis(120), InstantSource.fixed(Instant.EPOCH));

  @Test
  void seriesBecomeLabelsOfOneFamily() throws IOException {
    latencies.record(Operation.READ, "dc1", Mode.LOCAL, 200_000);
    latencies.record(Operation.READ, "eu;\"west\"", Mode.FAILOVER, 900_000_000);
    latencies.recordFailure(Operation.WRITE, 503, 1000);

    assertThat(scrape())
        .containsOnlyOnce("# TYPE cardtrail_requests_total counter")
        .contains(
            "cardtrail_requests_total{datacenter=\"dc1\",mode=\"local\",operation=\"read\"} 1.0",
            "cardtrail_requests_total{datacenter=\"eu_\\\"west\\\"\",mode=\"failover\",operation=\"read\"} 1.0",
            "cardtrail_latency_p999_seconds{datacenter=\"dc1\",mode=\"local\",operation=\"read\",window=\"5m\"} 2.0E-4",
            "cardtrail_failures_total{operation=\"write\",status=\"503\"} 1.0",
            "cardtrail_reads_over_budget_ratio{window=\"1m\"} 0.5");
  }

  @Test
  void everyKindOfDropwizardMetricHasAForm() throws IOException {
    metrics.counter("jetty.active-requests").dec();
    metrics.meter("jetty.5xx-responses").mark(3);
    metrics.timer("jetty.get-requests").update(Duration.ofSeconds(2));
    metrics.histogram("batch.size").update(40);
    metrics.registerGauge("jvm.gc.G1 Young Generation.count", () -> 7);
    metrics.registerGauge("jvm.attribute.vendor", () -> "text");

    assertThat(scrape())
        .contains(
            "jetty_active_requests -1.0",
            "jetty_5xx_responses_total 3.0",
            "jetty_get_requests_seconds{quantile=\"0.5\"} 2.0",
            "batch_size{quantile=\"0.99\"} 40.0",
            "jvm_gc_G1_Young_Generation_count 7.0")
        .noneMatch(line -> line.contains("vendor"));
  }

  @Test
  void statusBecomesGauges() throws IOException {
    List<Status.Datacenter> datacenters =
        List.of(
            new Status.Datacenter("dc1", DatacenterState.DOWN, 3, 1, "no quorum"),
            new Status.Datacenter("dc2", DatacenterState.UP, 3, 3, null));
    Status.Queue queue = new Status.Queue(4, 9, 2, 50, 4096, true, false);
    StatusMetrics.register(
        metrics,
        () ->
            new Status(
                "a",
                "dc1",
                "dc2",
                Mode.FAILOVER,
                null,
                false,
                datacenters,
                2500,
                queue,
                List.of()));

    assertThat(scrape())
        .contains(
            "cardtrail_mode{mode=\"failover\"} 1.0",
            "cardtrail_mode{mode=\"local\"} 0.0",
            "cardtrail_datacenter_state{datacenter=\"dc1\",state=\"down\"} 1.0",
            "cardtrail_datacenter_state{datacenter=\"dc2\",state=\"down\"} 0.0",
            "cardtrail_datacenter_nodes_up{datacenter=\"dc1\"} 1.0",
            "cardtrail_peer_lag_seconds 2.5",
            "cardtrail_queue_depth 4.0",
            "cardtrail_queue_oldest_seconds 9.0",
            "cardtrail_queue_dead_letters 2.0",
            "cardtrail_queue_full 1.0");
  }

  private List<String> scrape() throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    PrometheusTextFormatWriter.create().write(text, PrometheusFamilies.of(metrics));
    return text.toString(UTF_8).lines().toList();
  }
}
