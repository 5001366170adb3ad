package io.cardtrail.ops.export;

import static org.assertj.core.api.Assertions.assertThat;

import io.cardtrail.ops.cluster.LocalCluster;
import io.cardtrail.ops.cluster.TestCluster;
import io.cardtrail.ops.cluster.TestCluster.Result;
import io.cardtrail.ops.schema.TestKeyspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.cassandraunit.CQLDataLoader;
import org.cassandraunit.dataset.cql.ClassPathCQLDataSet;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(TestCluster.class)
class ExportIT {
  private static final Pattern FIXTURE_ID = Pattern.compile("\"id\":\"export-(\\w+)\"");

  @TempDir static Path directory;
  private static String config;

  @BeforeAll
  static void loadFixture(LocalCluster cluster) {
    try (TestKeyspace keyspace = TestKeyspace.scratch(cluster)) {
      keyspace.run("USE $");
      new CQLDataLoader(keyspace.session())
          .load(
              new ClassPathCQLDataSet(
                  "io/cardtrail/ops/export/record.cql",
                  /* keyspaceCreation= */ false,
                  /* keyspaceDeletion= */ false,
                  keyspace.settings().keyspace()));
      config = keyspace.configIn(directory);
    }
  }

  @Test
  void oneCardComesOldestFirstWithoutTheVersionThatLost() throws IOException {
    String export = export("--card", "export_a");
    assertThat(ids(export)).containsExactly("first", "midnight", "contested", "last");
    assertThat(export).contains("\"amount\":300").doesNotContain("\"amount\":999");
  }

  @Test
  void everythingComesFromTheRecordEvenWithoutStamps() throws IOException {
    assertThat(ids(export()))
        .containsExactlyInAnyOrder("first", "midnight", "contested", "last", "unstamped");
  }

  @Test
  void fromIsInclusiveAndToIsExclusive() throws IOException {
    assertThat(ids(export("--from", "2026-03-02", "--to", "2026-03-02T19:00:00+01:00")))
        .containsExactlyInAnyOrder("midnight", "contested", "unstamped");
    assertThat(ids(export("--card", "export_a", "--to", "2026-03-02"))).containsExactly("first");
    assertThat(export("--card", "export_a", "--to", "1960-01-01")).isEmpty();
  }

  @Test
  void onlyRawCsvHoldsAFormula() throws IOException {
    assertThat(export("--card", "export_a", "--format", "csv")).contains(",\"'=1+1\",");
    assertThat(export("--card", "export_a", "--raw")).contains(",\"=1+1\",");
  }

  @Test
  void aCardNumberIsRefusedAndNotRepeated() {
    Result refused = TestCluster.run("export", "--config", config, "--card", "4111111111111111");
    assertThat(refused.status()).isOne();
    assertThat(refused.err()).contains("/v1/tokens").doesNotContain("4111");
  }

  private static String export(String... options) throws IOException {
    Path file = Files.createTempFile(directory, "export", "");
    List<String> line =
        new ArrayList<>(List.of("export", "--config", config, "-o", file.toString()));
    line.addAll(List.of(options));
    Result result = TestCluster.run(line.toArray(String[]::new));
    assertThat(result.status()).as(result.err()).isZero();
    return Files.readString(file);
  }

  private static List<String> ids(String export) {
    return FIXTURE_ID.matcher(export).results().map(found -> found.group(1)).toList();
  }
}
