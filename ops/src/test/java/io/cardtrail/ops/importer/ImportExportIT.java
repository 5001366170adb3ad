package io.cardtrail.ops.importer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import io.cardtrail.ops.ApiClient;
import io.cardtrail.ops.cluster.LocalCluster;
import io.cardtrail.ops.cluster.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(TestCluster.class)
class ImportExportIT {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  @TempDir Path directory;

  @Test
  void aStatementIsStoredOnceUnderItsToken(LocalCluster cluster) throws IOException {
    String number =
        "4" + ThreadLocalRandom.current().nextLong(100_000_000_000_000L, 1_000_000_000_000_000L);
    Path file =
        Files.writeString(
            directory.resolve("statement.csv"),
            """
            Card Number;Date;Merchant;Amount;Currency
            %1$s;19/03/26;Café Zoë;1,234.56;GBP
            %1$s;02/03/26;Bus fare;2.40;GBP
            %1$s;02/03/26;Bus fare;2.40;GBP
            """
                .formatted(number));
    assertThat(run(cluster, "import", file.toString())).contains("3 transactions of 1 card");
    assertThat(run(cluster, "import", file.toString())).contains(" 0 new");

    ApiClient api = cluster.api(cluster.shape().datacenters().get(0));
    String token =
        ApiClient.json(api.post("/v1/tokens", "{\"card\":\"" + number + "\"}"))
            .get("card")
            .asText();
    JsonNode history = api.getJson("/v1/cards/" + token + "/transactions?from=2026-03-01");
    assertThat(history.findValuesAsText("amount")).containsExactly("123456", "240", "240");
    assertThat(history.toString()).contains("Café Zoë").doesNotContain(number);
  }

  /** Each export goes back in under a new card, whose history is as empty as a new cluster's. */
  @Test
  void everyExportFormatRoundTrips(LocalCluster cluster) throws Exception {
    String card = UUID.randomUUID().toString();
    String original = AwkwardRows.export(card, ExportFormat.JSON_LINES);
    Path file = Files.writeString(directory.resolve("original"), original);
    for (String format : new String[] {"--format=csv", "--format=csv --raw", "--format=jsonl"}) {
      run(cluster, "import", file.toString());
      assertThat(settledExport(cluster, card, original)).isEqualTo(original);
      String next = UUID.randomUUID().toString();
      file =
          Files.writeString(
              directory.resolve(next), export(cluster, card, format).replace(card, next));
      original = original.replace(card, next);
      card = next;
    }
    run(cluster, "import", file.toString());
    assertThat(settledExport(cluster, card, original)).isEqualTo(original);
  }

  /** A slow service may answer 202, and the export sees those rows once they have drained. */
  private String settledExport(LocalCluster cluster, String card, String expected)
      throws Exception {
    Instant deadline = Instant.now().plus(PATIENCE);
    String export = export(cluster, card, "--format=jsonl");
    while (export.lines().count() < expected.lines().count() && Instant.now().isBefore(deadline)) {
      Thread.sleep(200);
      export = export(cluster, card, "--format=jsonl");
    }
    return export;
  }

  private String export(LocalCluster cluster, String card, String format) throws IOException {
    Path output = directory.resolve(UUID.randomUUID().toString());
    List<String> arguments = new ArrayList<>(Splitter.on(' ').splitToList(format));
    arguments.addAll(List.of("--card", card, "--output", output.toString()));
    run(cluster, "export", arguments.toArray(String[]::new));
    return Files.readString(output);
  }

  private static String run(LocalCluster cluster, String command, String... arguments) {
    TestCluster.Result result = TestCluster.run(cluster, command, arguments);
    assertThat(result.status()).as(result.out() + result.err()).isZero();
    return result.out();
  }
}
