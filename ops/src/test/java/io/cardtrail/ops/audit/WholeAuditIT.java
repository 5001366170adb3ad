package io.cardtrail.ops.audit;

import static io.cardtrail.ops.audit.PlantedCard.DAY;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import io.cardtrail.ops.cluster.Await;
import io.cardtrail.ops.cluster.LocalCluster;
import io.cardtrail.ops.cluster.TestCluster;
import io.cardtrail.ops.cluster.TestCluster.Result;
import io.cardtrail.ops.schema.TestKeyspace;
import io.cardtrail.schema.Sessions;
import io.cardtrail.service.store.Reach;
import io.cardtrail.service.store.cassandra.CassandraDatacenter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The scan of every token range, in a keyspace that no service uses. */
@ExtendWith(TestCluster.class)
class WholeAuditIT {
  @TempDir Path directory;

  @Test
  void findsAndFixesACardThatOnlyTheRecordKnowsAndOneThatOnlyOneDatacenterHas(
      LocalCluster cluster) {
    try (TestKeyspace keyspace = TestKeyspace.scratch(cluster);
        CassandraDatacenter dc1 = new CassandraDatacenter(keyspace.settings(), "dc1");
        CqlSession dc2 = Sessions.open(keyspace.settings(), "dc2", Sessions::forCommand)) {
      dc1.connect();
      PlantedCard bare = new PlantedCard(dc1.store(Reach.EVERY, () -> true));
      bare.writeRow(bare.row("a", DAY));

      // Unlike a cut link, this leaves no hints that would mend the damage.
      PlantedCard lopsided = new PlantedCard(dc1.store(Reach.ONE, () -> true));
      int replicas = cluster.shape().nodes();
      try {
        replicate(keyspace, dc2, "'dc1': " + replicas);
        lopsided.write(List.of(lopsided.row("a", DAY)));
      } finally {
        replicate(keyspace, dc2, "'dc1': %1$d, 'dc2': %1$d".formatted(replicas));
      }

      String config = keyspace.configIn(directory);
      Result found = TestCluster.run("audit", "--config", config, "--grace=0");
      assertThat(found.out())
          .as(found.err())
          .contains(
              "stamp-missing in dc1, card " + bare.name,
              "stamp-missing in dc2, card " + bare.name,
              "row-differs in dc2, card " + lopsided.name,
              "stamp-differs in dc2, card " + lopsided.name)
          .doesNotContain("in dc1, card " + lopsided.name);
      assertThat(found.status()).isOne();

      Result fixed = TestCluster.run("audit", "--config", config, "--grace=0", "--fix");
      assertThat(fixed.status()).as(fixed.out() + fixed.err()).isZero();
      assertThat(TestCluster.run("audit", "--config", config, "--grace=0").out())
          .contains("no faults");
      for (PlantedCard card : List.of(bare, lopsided)) {
        assertThat(
                dc2.execute("SELECT id FROM scratch.transaction_ids WHERE card = ?", card.name)
                    .all())
            .hasSize(1);
      }
    }
  }

  private static void replicate(TestKeyspace keyspace, CqlSession dc2, String counts) {
    keyspace.run(
        "ALTER KEYSPACE $ WITH replication = {'class': 'NetworkTopologyStrategy', " + counts + "}");
    String query =
        "SELECT replication FROM system_schema.keyspaces WHERE keyspace_name = 'scratch'";
    Object wanted = keyspace.run(query).one().getObject(0);
    assertThat(
            Await.until(
                Duration.ofSeconds(90), () -> wanted.equals(dc2.execute(query).one().getObject(0))))
        .isTrue();
  }
}
