package io.cardtrail.ops.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cardtrail.ops.ApiClient;
import io.cardtrail.ops.Main;
import io.cardtrail.ops.importer.Importer.Result;
import io.cardtrail.schema.Secret;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SendingTest {
  @TempDir Path directory;
  private final ImportOptions options = new ImportOptions();
  private final PrintWriter out = new PrintWriter(new StringWriter());
  private Duration patience = BatchEndpoint.PATIENCE;
  private FakeService service;

  @BeforeEach
  void start() throws IOException {
    service = new FakeService();
    options.rejects = directory.resolve("rejects");
  }

  @AfterEach
  void stop() {
    service.close();
  }

  /** Rows without ids; from the 71st on, each has earlier twins. */
  private Path file(int rows) throws IOException {
    return Files.writeString(
        directory.resolve("rows.csv"),
        IntStream.range(0, rows)
            .mapToObj(n -> "411111111111111" + n % 7 + ",2026-03-01," + n % 10 + ",EUR\n")
            .collect(Collectors.joining("", "card,date,amount,currency\n", "")));
  }

  private Result load(Path file) {
    Importer importer = new Importer(file, options, out, out);
    ApiClient api = new ApiClient(service.url(), new Secret("key"));
    return importer.run(new BatchEndpoint(api, importer.keepsRecordedAt(), patience, out));
  }

  @Test
  void addsOnlyWhatIsMissingAfterAnInterruption() throws IOException {
    Path file = file(21_000);
    service.requestFault = number -> number == 3 ? 401 : FakeService.WORK;
    assertThatThrownBy(() -> load(file)).hasMessageContainingAll("401", "of 21,000 rows", "again");
    assertThat(service.stored).hasSize(20_000);
    assertThat(load(file)).isEqualTo(new Result(21_000, 1000, 20_000, 0, 0));
    assertThat(service.stored).hasSize(21_000);
    assertThat(service.lastQuery).isNull();
  }

  @Test
  void outlastsOverloadAndLostAnswers() throws IOException {
    int[] faults = {429, FakeService.STORE_AND_HANG_UP, 503, FakeService.WORK};
    service.requestFault = number -> faults[number - 1];
    assertThat(load(file(100))).isEqualTo(new Result(100, 0, 100, 0, 0));
  }

  @Test
  void sendsAgainOnlyTheItemsThatMayYetSucceed() throws IOException {
    service.itemFault =
        item ->
            switch (item.get("amount").asInt()) {
              case 100 -> service.batchSizes.size() == 1 ? 503 : FakeService.WORK;
              case 200 -> 202;
              case 300 -> 422;
              default -> FakeService.WORK;
            };
    assertThat(load(file(10))).isEqualTo(new Result(10, 8, 0, 1, 1));
    assertThat(service.batchSizes).containsExactly(10, 1);
    assertThat(Files.readString(options.rejects))
        .startsWith("{\"line\":5,\"reason\":\"refused\"")
        .contains("\"card\":\"************1113\"");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(options.rejects)))
        .isEqualTo("rw-------");
  }

  @Test
  void halvesABatchThatAProxyFindsTooLarge() throws IOException {
    service.requestFault =
        number -> service.batchSizes.get(number - 1) > 30 ? 413 : FakeService.WORK;
    assertThat(load(file(100)).stored()).isEqualTo(100);
  }

  @Test
  void givesUpOnAServiceThatNeverRecovers() {
    patience = Duration.ofMillis(200);
    service.requestFault = number -> 503;
    assertThatThrownBy(() -> load(file(1))).hasMessageContainingAll("Gave up", "503");
  }

  @Test
  void namesTheScopeThatRecordedAtNeeds() {
    options.maps.add("recordedAt=date");
    options.maps.add("occurredAt=date");
    service.requestFault = number -> 403;
    assertThatThrownBy(() -> load(file(1))).hasMessageContaining("admin scope");
    assertThat(service.lastQuery).isEqualTo("keepRecordedAt=true");
  }

  @Test
  void neverOverwritesAFileWithRejects() throws IOException {
    options.rejects = file(1);
    assertThatThrownBy(() -> load(options.rejects)).hasMessageContaining("exists");
    assertThat(service.batchSizes).isEmpty();
  }

  @Test
  void exitsWithZeroOnlyIfNoRowWasRejected() throws IOException {
    Path file = file(3);
    String[] arguments = {"import", file.toString(), "--dry-run", "--rejects=" + options.rejects};
    assertThat(Main.commandLine().setOut(out).setErr(out).execute(arguments)).isZero();
    assertThat(options.rejects).doesNotExist();
    Files.writeString(file, Files.readString(file) + "not a card!,2026-03-01,1,EUR\n");
    assertThat(Main.commandLine().setOut(out).setErr(out).execute(arguments)).isOne();
    assertThat(options.rejects).content().contains("\"line\":5");
  }
}
