package io.cardtrail.ops.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.servererrors.UnauthorizedException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.cardtrail.ops.ApiClient;
import io.cardtrail.schema.Secret;
import io.cardtrail.schema.Sessions;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(TestCluster.class)
class LocalClusterIT {
  private static final SimpleStatement READ =
      SimpleStatement.newInstance("SELECT * FROM cardtrail.settings WHERE name = 'none'");

  @Test
  void theServicesRoleReachesOnlyItsKeyspaces(LocalCluster cluster) {
    try (CqlSession session = Sessions.openAny(cluster.cassandra(Role.SERVICE))) {
      assertThat(session.execute("SELECT * FROM cardtrail_dc1.marker").all()).hasSize(1);
      for (String forbidden :
          List.of(
              "SELECT * FROM system_auth.roles",
              "DELETE FROM cardtrail_dc1.marker WHERE name = 'none'",
              "CREATE TABLE cardtrail.other (id int PRIMARY KEY)")) {
        assertThatThrownBy(() -> session.execute(forbidden))
            .isInstanceOf(UnauthorizedException.class);
      }
    }
  }

  @Test
  void theStockLoginIsDisabled(LocalCluster cluster) {
    var stock = cluster.cassandra(Role.ADMIN).withLogin("cassandra", new Secret("cassandra"));
    assertThatThrownBy(() -> Sessions.openAny(stock).close())
        .isInstanceOf(AllNodesFailedException.class)
        .hasMessageContaining("password are incorrect");
  }

  @Test
  void aPartitionCutsTheNodesApartAndEachSideStillLogsIn(LocalCluster cluster) {
    SimpleStatement both = READ.setConsistencyLevel(ConsistencyLevel.ALL);
    cluster.partition();
    try (CqlSession session = Sessions.open(cluster.cassandra(Role.READER), "dc2", it -> {})) {
      assertThat(session.execute(READ).all()).isEmpty();
      assertThatThrownBy(() -> session.execute(both.setTimeout(Duration.ofSeconds(1))))
          .isInstanceOf(DriverException.class);

      cluster.heal();
      cluster.start("dc1", "dc2");
      cluster.delay(Duration.ofMillis(150));
      long start = System.nanoTime();
      session.execute(both);
      assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(298));
    } finally {
      cluster.heal();
    }
    Readiness readiness = new Readiness(cluster);
    List<Member.Service> services = cluster.shape().services();
    assertThat(Await.until(Duration.ofMinutes(2), () -> readiness.awaitBothDatacenters(services)))
        .as("both services find both datacenters up again")
        .isTrue();
  }

  @Test
  void statusNamesWorkingAddresses(LocalCluster cluster) throws IOException {
    JsonNode status =
        new ObjectMapper().readTree(TestCluster.run(cluster, "status", "--json").out());
    assertThat(status.path("datacenters")).hasSize(2);
    for (JsonNode datacenter : status.path("datacenters")) {
      ApiClient api =
          new ApiClient(
              URI.create(datacenter.path("url").asText()),
              new Secret(status.path("apiKey").asText()));
      assertThat(api.getJson("/v1/status").path("datacenter")).isEqualTo(datacenter.path("name"));
      assertThat(ProcessHandle.of(datacenter.at("/nodes/0/pid").asLong())).isPresent();
    }
  }

  @Test
  void theClonedSampleCardTravelsImpossibly(LocalCluster cluster) {
    ApiClient api = cluster.api("dc1");
    SampleCards.load(api, Instant.now());
    assertThat(api.getJson("/v1/cards/card_cloned/features").at("/travel/impossible").asBoolean())
        .isTrue();
  }
}
