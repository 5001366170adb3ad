package io.cardtrail.ops.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.bench.load.Client;
import io.cardtrail.ops.bench.workloads.Dataset;
import io.cardtrail.ops.bench.workloads.Workloads;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.json.TransactionJson;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class AgreementTest {
  private static final Dataset DATA = new Dataset("c", Dataset.Shape.fixed(30, 5), 1, 7, 20_000);
  private static final List<Transaction> ROWS = DATA.rows(0);

  private final Agreement agreement =
      new Agreement(
          new Workloads(1, 7, 20_000, "live", "run").select(List.of("window")).get(0), DATA, 1);

  private static String page(List<Transaction> rows, long recordedAt) {
    return rows.stream()
        .map(
            row ->
                new String(TransactionJson.bytes(new Recorded(row, recordedAt, recordedAt)), UTF_8))
        .collect(joining(",", "{\"transactions\":[", "]}"));
  }

  private static Client answering(String page) {
    return request -> page.getBytes(UTF_8);
  }

  @Test
  void storesMayDifferInRecordedAt() throws IOException {
    agreement.check("first", answering(page(ROWS, 1000)));
    assertThatCode(() -> agreement.check("second", answering(page(ROWS, 2000))))
        .doesNotThrowAnyException();
  }

  @Test
  void aDifferingAmountIsRefused() throws IOException {
    String page = page(ROWS, 1000);
    agreement.check("first", answering(page));
    Client altered = answering(page.replaceFirst("\"amount\":", "\"amount\":9"));
    assertThatThrownBy(() -> agreement.check("second", altered))
        .isInstanceOf(CommandFailure.class)
        .hasMessageContainingAll("differ", "first has", "second has");
  }

  @Test
  void aMissingRowIsRefusedEvenInTheFirstStore() {
    assertThatThrownBy(() -> agreement.check("first", answering(page(ROWS.subList(2, 5), 1000))))
        .isInstanceOf(CommandFailure.class)
        .hasMessageContaining("first lacks 2 rows");
  }
}
