package io.cardtrail.ops.monitoring;

import static io.cardtrail.ops.monitoring.AlertRulesTest.DIRECTORY;
import static io.cardtrail.ops.monitoring.AlertRulesTest.MANUAL;
import static io.cardtrail.ops.monitoring.AlertRulesTest.find;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import io.cardtrail.ops.ApiClient;
import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.cluster.LocalCluster;
import io.cardtrail.ops.cluster.TestCluster;
import io.cardtrail.schema.Secret;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A real Prometheus scrapes a real service, with the configuration that is shipped. */
@ExtendWith(TestCluster.class)
class MonitoringIT {
  @TempDir Path scratch;

  @Test
  void prometheusFindsEveryMetricThatTheRulesAndTheManualName(LocalCluster cluster)
      throws Exception {
    TestCluster.Result load = TestCluster.run(cluster, "load", "--seconds", "1", "--rate", "20");
    assertThat(load.status()).as(load.err()).isZero();
    assertThat(cluster.api("dc1").post("/v1/transactions", "{}").statusCode()).isEqualTo(422);

    String address = "127.0.0.1:" + freePort();
    Process prometheus = startPrometheus(address, cluster.adminUrl("dc1"));
    try {
      ApiClient api = new ApiClient(URI.create("http://" + address), new Secret("unused"));
      awaitScrape(api, prometheus);

      JsonNode series = api.getJson("/api/v1/query?query=%7Bjob%3D%22cardtrail%22%7D");
      List<String> names = series.findValuesAsText("__name__");
      assertThat(names)
          .containsAll(find("(cardtrail_\\w+)", DIRECTORY.resolve("alerts.yml")))
          .containsAll(metricsOfTheManual())
          .contains("jvm_memory_heap_used");
      assertThat(
              api.getJson("/api/v1/query?query=cardtrail_requests_total").findValuesAsText("mode"))
          .contains("failed")
          .hasSizeGreaterThan(1);
      assertThat(api.getJson("/api/v1/rules").findValuesAsText("name"))
          .contains("CardtrailDatacenterDown");
    } finally {
      prometheus.destroyForcibly().waitFor();
    }
  }

  private Process startPrometheus(String address, URI adminUrl) throws Exception {
    Files.copy(DIRECTORY.resolve("alerts.yml"), scratch.resolve("alerts.yml"));
    Files.writeString(
        scratch.resolve("prometheus.yml"),
        Files.readString(DIRECTORY.resolve("prometheus.yml"))
            .replace("127.0.0.1:8081", adminUrl.getAuthority())
            .replace("15s", "3s"));
    return new ProcessBuilder(
            "prometheus",
            "--config.file=prometheus.yml",
            "--storage.tsdb.path=data",
            "--web.listen-address=" + address)
        .directory(scratch.toFile())
        .redirectErrorStream(true)
        .redirectOutput(scratch.resolve("log").toFile())
        .start();
  }

  private void awaitScrape(ApiClient api, Process prometheus) throws Exception {
    String last = "";
    for (int tries = 0; tries < 480 && prometheus.isAlive(); tries++) {
      try {
        if (!api.getJson("/api/v1/query?query=up%3D%3D1").at("/data/result").isEmpty()) {
          return;
        }
        last = api.getJson("/api/v1/targets").toString();
      } catch (CommandFailure notListeningYet) {
        last = notListeningYet.getMessage();
      }
      TimeUnit.MILLISECONDS.sleep(250);
    }
    throw new AssertionError(last + "\n" + Files.readString(scratch.resolve("log")));
  }

  private static List<String> metricsOfTheManual() throws Exception {
    String section = find("(?s)## Metrics(.*)## Alerts", MANUAL).get(0);
    List<String> names =
        section
            .lines()
            .filter(line -> line.startsWith("| `"))
            .flatMap(line -> Splitter.on(", ").splitToStream(line.substring(2, line.indexOf(" |"))))
            .map(name -> "cardtrail_" + name.replace("`", ""))
            .toList();
    assertThat(names).isNotEmpty();
    return names;
  }

  private static int freePort() throws Exception {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
