package io.cardtrail.ops.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cardtrail.ops.cluster.LocalCluster;
import io.cardtrail.ops.cluster.Role;
import io.cardtrail.ops.cluster.TestCluster;
import io.cardtrail.ops.cluster.TestCluster.Result;
import io.cardtrail.schema.CassandraSettings;
import io.cardtrail.schema.CassandraSettings.Datacenter;
import io.cardtrail.schema.Markers;
import io.cardtrail.schema.Schema;
import io.cardtrail.schema.SchemaMismatch;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(TestCluster.class)
class MigrateIT {
  @TempDir Path directory;

  /** Each goes through its own datacenter, as two regions' deployments would. */
  @Test
  void twoAtOnceGiveOneSchemaAndAThirdChangesNothing(LocalCluster cluster) {
    CassandraSettings settings =
        cluster.cassandra(Role.ADMIN).withKeyspace("race" + System.currentTimeMillis());
    List<Datacenter> datacenters = settings.datacenters();
    CassandraSettings reversed = with(settings, datacenters.get(1), datacenters.get(0));
    try (TestKeyspace first = TestKeyspace.open(cluster, settings);
        TestKeyspace second = TestKeyspace.open(cluster, reversed)) {
      assertThatThrownBy(() -> Schema.check(first.session(), settings))
          .hasMessageContaining("does not exist. Run `cardtrail migrate`.");

      CompletableFuture<Void> rival =
          CompletableFuture.runAsync(() -> Schema.migrate(second.session(), reversed, line -> {}));
      Schema.migrate(first.session(), settings, line -> {});
      rival.join();

      assertThat(tableIds(first)).isNotEmpty().isEqualTo(tableIds(second));
      for (String datacenter : settings.datacenterNames()) {
        assertThat(Markers.read(first.session(), settings, datacenter)).isPresent();
      }
      Result again = TestCluster.run("migrate", "--config", first.configIn(directory));
      assertThat(again.status()).as(again.err()).isZero();
      assertThat(again.out().lines())
          .containsExactly("The schema of " + settings.keyspace() + " is up to date.");
    }
  }

  @Test
  void aDroppedTableIsNamedAndComesBackButALostMarkerDoesNot(LocalCluster cluster) {
    try (TestKeyspace keyspace = TestKeyspace.scratch(cluster)) {
      CassandraSettings settings = keyspace.settings();
      String first = settings.datacenterNames().get(0);
      keyspace.run("DROP TABLE $.day_blocks");
      keyspace.run("DELETE FROM " + Markers.table(settings, first) + " WHERE name = 'marker'");
      try {
        assertThatThrownBy(() -> Schema.check(keyspace.session(), settings))
            .isInstanceOf(SchemaMismatch.class)
            .hasMessage("Keyspace scratch has no table day_blocks. Run `cardtrail migrate`.");

        String config = keyspace.configIn(directory);
        assertThat(TestCluster.run("migrate", "--config", config).status()).isZero();
        assertThat(keyspace.run("SELECT * FROM $.day_blocks").all()).isEmpty();
        assertThat(Markers.read(keyspace.session(), settings, first)).isEmpty();
        for (Result refused :
            List.of(
                TestCluster.run("audit", "--config", config),
                TestCluster.run("export", "--config", config, "--dc", first))) {
          assertThat(refused.status()).isOne();
          assertThat(refused.err()).contains(first + " has lost its data", "cardtrail repair");
        }
      } finally {
        Markers.restore(keyspace.session(), settings, first);
      }
    }
  }

  @Test
  void otherReplicationIsRefusedAndNeverCorrected(LocalCluster cluster) {
    try (TestKeyspace keyspace = TestKeyspace.served(cluster)) {
      List<Datacenter> real = keyspace.settings().datacenters();
      Datacenter first = real.get(0);
      CassandraSettings mistaken =
          with(
              keyspace.settings(),
              new Datacenter(first.name(), 5, first.contactPoints(), first.addresses()),
              real.get(1));
      assertThatThrownBy(() -> Schema.migrate(keyspace.session(), mistaken, line -> {}))
          .isInstanceOf(SchemaMismatch.class)
          .hasMessageContainingAll("'" + first.name() + "': '5'", "Correct cassandra.datacenters");
      Schema.check(keyspace.session(), keyspace.settings());
    }
  }

  private static CassandraSettings with(CassandraSettings settings, Datacenter... datacenters) {
    return new CassandraSettings(
        settings.keyspace(),
        settings.username(),
        settings.password(),
        settings.tls(),
        List.of(datacenters));
  }

  private static List<String> tableIds(TestKeyspace keyspace) {
    return keyspace
        .run("SELECT table_name, id FROM system_schema.tables WHERE keyspace_name = '$'")
        .map(row -> row.getString(0) + " " + row.getUuid(1))
        .all();
  }
}
