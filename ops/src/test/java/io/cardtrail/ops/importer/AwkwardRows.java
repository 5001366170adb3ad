package io.cardtrail.ops.importer;

import io.cardtrail.service.domain.Channel;
import io.cardtrail.service.domain.Location;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.domain.TransactionStatus;
import io.cardtrail.service.domain.TransactionType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Transactions whose text a spreadsheet, a CSV parser or the importer's tidying could change. */
final class AwkwardRows {
  private static final List<String> TEXTS =
      List.of(
          "=1+1",
          "+1",
          "-1",
          "@SUM(A1)",
          "\t=1",
          " =1",
          "\r=1",
          "＝1",
          "'",
          "'=1",
          "=\"7\"",
          " padded ",
          "a,b;=c",
          "two\r\nlines\n",
          "\"quoted\"",
          "NULL",
          "\\.",
          "e\u0301",
          "绩 👨",
          "{\"a\":1}");
  private static final List<String> CURRENCIES = List.of("EUR", "JPY", "KWD", "XAU");

  private AwkwardRows() {}

  static List<Recorded> of(String card) {
    return IntStream.range(0, TEXTS.size()).mapToObj(number -> row(card, number)).toList();
  }

  static String export(String card, ExportFormat format) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ExportFormat.RowWriter writer = format.open(bytes);
    for (Recorded row : of(card)) {
      writer.write(row);
    }
    writer.flush();
    return bytes.toString(StandardCharsets.UTF_8);
  }

  private static Recorded row(String card, int number) {
    String text = TEXTS.get(number);
    boolean full = number % 2 == 0;
    long occurredAt = 1_772_000_000_123L + number * 40_000_000L;
    Transaction transaction =
        new Transaction(
            "-" + number,
            card,
            occurredAt,
            number == 0 ? 999_999_999_999L : 1250L * (number % 3),
            CURRENCIES.get(number % 4),
            List.of(TransactionType.values()).get(number % 4),
            List.of(TransactionStatus.values()).get(number % 2),
            full ? Channel.IN_PERSON : null,
            full ? "=r" : null,
            text,
            text,
            text,
            text,
            text,
            text,
            full ? "NA" : null,
            full ? new Location(-1e-5, -179.12345678901235) : null,
            full ? Map.of(text, text, "a.b", "1") : Map.of());
    return new Recorded(transaction, occurredAt + 77, 0);
  }
}
