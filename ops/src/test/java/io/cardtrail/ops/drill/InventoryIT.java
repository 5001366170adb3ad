package io.cardtrail.ops.drill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.datastax.oss.driver.api.core.CqlSession;
import io.cardtrail.ops.cluster.LocalCluster;
import io.cardtrail.ops.cluster.Role;
import io.cardtrail.ops.cluster.TestCluster;
import io.cardtrail.schema.CassandraSettings;
import io.cardtrail.schema.Sessions;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(TestCluster.class)
class InventoryIT {
  /** Later than any timestamp of the service's, which count down from here. */
  private static final String OVERRIDING = "USING TIMESTAMP 10000000000000000";

  @Test
  void damageInTheRecordTableIsFound(LocalCluster cluster) {
    String card = "inventory-" + UUID.randomUUID();
    Payment erased = new Payment(card, "erased", 1_000, 10, "Bakery");
    Payment copied = new Payment(card, "copied", 2_000, 20, "Garage");
    History history = new History();
    Client client = new Client("dc1", cluster.api("dc1"), history);
    assertThat(client.writeBatch(List.of(erased, copied), 0)).isEmpty();
    assertThat(findings(cluster, history)).isEmpty();

    CassandraSettings settings = cluster.cassandra(Role.ADMIN);
    String table = settings.keyspace() + ".transactions_by_card_day ";
    try (CqlSession session = Sessions.open(settings, "dc1", Sessions::forCommand)) {
      String day = " WHERE card = '" + card + "' AND day = '1970-01-01'";
      try {
        session.execute("DELETE FROM " + table + OVERRIDING + day + " AND occurred_at = 1000");
        session.execute(
            "UPDATE %s SET amount = 20, merchant_name = 'Garage', recorded_at = 1 %s %s"
                .formatted(
                    table, day, "AND occurred_at = 2000 AND id = 'copied' AND fingerprint = 1"));

        assertThat(findings(cluster, history))
            .extracting(Finding::kind, Finding::subject)
            .containsExactlyInAnyOrder(
                tuple(Finding.Kind.LOST, erased.key()),
                tuple(Finding.Kind.DUPLICATED, copied.key()));
      } finally {
        // Other tests share the keyspace, and should not meet this damage.
        for (String name : List.of("transaction_ids", "card_days", "card_heads")) {
          session.execute(
              "DELETE FROM %s.%s %s WHERE card = '%s'"
                  .formatted(settings.keyspace(), name, OVERRIDING, card));
        }
        session.execute("DELETE FROM " + table + OVERRIDING + day);
      }
    }
  }

  private static List<Finding> findings(LocalCluster cluster, History history) {
    Holdings holdings = new Inventory(history).inRecord(cluster.cassandra(Role.ADMIN), "dc1");
    return new Checker(history).checkHoldings(holdings);
  }
}
