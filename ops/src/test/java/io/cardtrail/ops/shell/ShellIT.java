package io.cardtrail.ops.shell;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import io.cardtrail.ops.ApiClient;
import io.cardtrail.ops.cluster.Await;
import io.cardtrail.ops.cluster.Installation;
import io.cardtrail.ops.cluster.LocalCluster;
import io.cardtrail.ops.cluster.Role;
import io.cardtrail.ops.cluster.TestCluster;
import io.cardtrail.ops.cluster.TestCluster.Result;
import io.cardtrail.schema.CassandraSettings;
import io.cardtrail.schema.CqlScript;
import io.cardtrail.schema.Sessions;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(TestCluster.class)
class ShellIT {
  private static final Duration PATIENCE = Duration.ofSeconds(90);
  private static final Pattern CQL_BLOCK = Pattern.compile("```sql\n(.*?)```", Pattern.DOTALL);
  private static final String ROW =
      " FROM transactions_by_card_day WHERE card = 'card_42' AND day = '2026-03-02'";

  private static LocalCluster cluster;

  @BeforeAll
  static void storeTheManualsExample(LocalCluster running) {
    cluster = running;
    ApiClient.json(
        cluster
            .api(cluster.shape().datacenters().get(0))
            .post(
                "/v1/transactions",
                """
                {"id": "t1", "card": "card_42", "occurredAt": "2026-03-02T10:15:00Z",
                 "amount": 1299, "currency": "EUR", "merchantName": "Café\\u001b[2J"}\
                """));
    assertThat(Await.until(PATIENCE, () -> cql("SELECT id" + ROW).out().contains("(1 row)")))
        .isTrue();
  }

  @Test
  void theManualsQueriesRunAndFindTheirCard() throws IOException {
    String manual = Files.readString(Installation.home().resolve("docs/inspection.md"));
    List<String> queries =
        CQL_BLOCK
            .matcher(manual)
            .results()
            .flatMap(block -> CqlScript.parse(block.group(1)).all().stream())
            .toList();
    assertThat(queries).hasSizeGreaterThan(8);
    Result all = cql(String.join(";\n", queries));
    assertThat(all.status()).as(all.err()).isZero();

    String ofCard =
        String.join(";\n", queries.stream().filter(q -> q.contains("card_42")).toList());
    ApiClient other = cluster.api(cluster.shape().datacenters().get(1));
    Await.until(
        PATIENCE,
        () -> {
          // A read has the day packed.
          other.send(other.request("/v1/cards/card_42/transactions?from=2026-03-01"));
          return !cql(ofCard).out().contains("(0 rows)");
        });
    assertThat(cql(ofCard).out()).contains("1299").doesNotContain("(0 rows)");
  }

  @Test
  void storedTextCannotDriveTheTerminal() {
    assertThat(cql("SELECT occurred_at, merchant_name" + ROW).out())
        .contains("2026-03-02T10:15:00.000Z | Café\\u001b[2J")
        .doesNotContain("\033");
  }

  @Test
  void theShellsRoleOnlyReads() {
    for (String statement :
        List.of(
            "INSERT INTO settings (name, value) VALUES ('shell', 'wrote')",
            "DELETE" + ROW,
            "CREATE TABLE shell_wrote (name text PRIMARY KEY)",
            "SELECT salted_hash FROM system_auth.roles")) {
      Result refused = cql(statement);
      assertThat(refused.status()).as(statement).isOne();
      assertThat(refused.err()).contains("cardtrail_reader has no", "permission");
    }
  }

  @Test
  void itsOwnCommandsWorkInTheChosenDatacenter() {
    String second = cluster.shape().datacenters().get(1);
    Result result =
        TestCluster.run(
            cluster,
            "cql",
            "--dc",
            second,
            "-e",
            "SELECT data_center FROM system.local; DESCRIBE TABLE card_days; consistency all;"
                + " EXPAND ON; SELECT amount"
                + ROW);
    assertThat(result.out())
        .as(result.err())
        .containsSubsequence(
            " " + second,
            "CREATE TABLE cardtrail.card_days",
            "CONSISTENCY is ALL",
            "amount | 1299");
  }

  @Test
  void aSchemaChangeHasReachedTheOtherDatacenterWhenItReturns() {
    CassandraSettings admin = cluster.cassandra(Role.ADMIN);
    List<String> names = admin.datacenterNames();
    String find = "SELECT * FROM system_schema.keyspaces WHERE keyspace_name = 'shell_made'";
    try (CqlSession here = Sessions.open(admin, names.get(0), Sessions::forCommand);
        CqlSession there = Sessions.open(admin, names.get(1), Sessions::forCommand)) {
      Shell shell = new Shell(here, new PrintWriter(new StringWriter()), () -> true);
      shell.run(
          "CREATE KEYSPACE IF NOT EXISTS shell_made WITH replication = {'class': 'NetworkTopologyStrategy', '%s': 1}"
              .formatted(names.get(0)));
      assertThat(there.execute(find).all()).hasSize(1);
      shell.run("DROP KEYSPACE shell_made");
      assertThat(there.execute(find).all()).isEmpty();
    }
  }

  @Test
  void theFirstFailureEndsAScript() {
    Result result = cql("SELECT nothing FROM settings; HELP");
    assertThat(result.status()).isOne();
    assertThat(result.err().lines()).singleElement().asString().contains("nothing");
    assertThat(result.out()).isEmpty();
  }

  private static Result cql(String statements) {
    return TestCluster.run(cluster, "cql", "-e", statements);
  }
}
