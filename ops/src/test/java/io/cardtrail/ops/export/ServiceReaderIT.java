package io.cardtrail.ops.export;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.cardtrail.ops.ApiClient;
import io.cardtrail.ops.cluster.LocalCluster;
import io.cardtrail.ops.cluster.TestCluster;
import io.cardtrail.ops.importer.ExportFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(TestCluster.class)
class ServiceReaderIT {
  @Test
  void followsTheCursorToTheEnd(LocalCluster cluster) throws IOException {
    String card = "card-" + UUID.randomUUID();
    List<String> ids = IntStream.range(1000, 2001).mapToObj(n -> "t" + n).toList();
    String row =
        """
        {"id": "%s", "card": "%s", "occurredAt": "2020-01-01T00:00:00Z", "amount": 1,
         "currency": "EUR", "latitude": -0.00001, "longitude": 179.12345678901235}\
        """;
    ApiClient api = cluster.api(cluster.shape().datacenters().get(0));
    String batch = ids.stream().map(id -> row.formatted(id, card)).collect(joining(",", "[", "]"));
    assertThat(ApiClient.json(api.post("/v1/transactions/batch", batch)).get("failed").asInt())
        .isZero();

    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ExportFormat.RowWriter out = ExportFormat.RAW_CSV.open(bytes);
    new ServiceReader(api).copy(new Selection(card, 0, Selection.END_OF_TIME), out);
    out.flush();

    List<String> lines = bytes.toString(StandardCharsets.UTF_8).lines().skip(1).toList();
    assertThat(lines).extracting(line -> line.substring(1, 6)).isEqualTo(ids);
    assertThat(lines).allMatch(line -> line.contains("\"179.12345678901235\""));
  }
}
