package io.cardtrail.ops.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cardtrail.ops.ApiClient;
import io.cardtrail.ops.cluster.Member.Node;
import io.cardtrail.ops.cluster.Member.Service;
import io.cardtrail.schema.Schema;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Follows the manual's restore, into a keyspace and a service of its own. */
@ExtendWith(TestCluster.class)
class BackupIT {
  private static final String SWIPE =
      """
      {"id": "t%d", "card": "%s", "occurredAt": "%s", "amount": 100, "currency": "EUR"}""";

  private final String card = "backup_" + UUID.randomUUID();
  private final String history = "/v1/cards/" + card + "/transactions";
  private final String keyspace = "restored_" + Instant.now().getEpochSecond();
  private final Instant now = Instant.now();
  private LocalCluster cluster;
  @TempDir Path dir;

  @Test
  void aRestoreGivesBackTheHistoryOfTheBackup(LocalCluster cluster) throws Exception {
    this.cluster = cluster;
    ApiClient original = cluster.api("dc1");
    for (int day = 0; day < 5; day++) {
      assertThat(swipe(original, day)).isEqualTo(201);
    }
    JsonNode backedUp = original.getJson(history);
    script("backup", LocalCluster.KEYSPACE);
    assertThat(swipe(original, 5)).isEqualTo(201);

    assertThatThrownBy(() -> script("restore", LocalCluster.KEYSPACE))
        .hasMessageContaining("already has transactions");
    Schema.migrate(cluster.cassandra(Role.ADMIN).withKeyspace(keyspace), step -> {});
    script("restore", keyspace);

    Service service = spareService();
    Path config = configure(service);
    String nodetool = String.join(" ", cluster.nodetoolCommand("dc1-1", List.of()));
    var repair = TestCluster.run("repair", "--config", config.toString(), "--nodetool", nodetool);
    assertThat(repair.status()).as(repair.err()).isZero();

    Child child = new Child(service.name(), dir);
    child.start(Installation.serviceCommand(config));
    try {
      assertThat(Await.until(Duration.ofMinutes(2), () -> Readiness.accepts(service.port())))
          .isTrue();
      URI url = URI.create("http://" + Member.address(service.port()));
      ApiClient restored = new ApiClient(url, cluster.apiKey());
      assertThat(restored.getJson(history)).isEqualTo(backedUp);
      assertThat(swipe(restored, 0)).as("a replay").isEqualTo(200);
      assertThat(swipe(restored, 5)).as("written after the backup").isEqualTo(201);
    } finally {
      child.terminate();
      child.awaitEnd();
    }

    Files.writeString(dir.resolve("backup/settings/schema.cql"), "damaged");
    assertThatThrownBy(() -> script("restore", keyspace)).hasMessageContaining("is damaged");
  }

  private int swipe(ApiClient api, int daysAgo) {
    String json = SWIPE.formatted(daysAgo, card, now.minus(Duration.ofDays(daysAgo)));
    return api.post("/v1/transactions", json).statusCode();
  }

  private void script(String name, String keyspace) {
    Node node = cluster.shape().node("dc1-1");
    List<String> command = new ArrayList<>();
    command.add(Installation.home().resolve("ops").resolve(name).toString());
    command.add(keyspace);
    command.add(cluster.storageOf(node).resolve("data").toString());
    command.add(dir.resolve("backup").toString());
    command.addAll(cluster.nodetoolCommand(node.name(), List.of()));
    Tool.output(name, command);
  }

  /** In dc2, which gets the rows only through the repair. */
  private Service spareService() {
    int port = cluster.shape().serviceOf("dc2").port();
    return new Service("restored", "dc2", port + 8, port + 9);
  }

  private Path configure(Service service) {
    ObjectNode config = cluster.serviceConfig(service, dir, Role.ADMIN);
    config.withObject("/cassandra").put("keyspace", keyspace);
    Path file = dir.resolve("service.yaml");
    Yaml.write(file, config);
    return file;
  }
}
