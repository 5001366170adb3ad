package io.cardtrail.ops.importer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FileShapesTest {
  private static final String CLEAN =
      """
      card,timestamp,amount,currency,merchant
      k1,2026-03-01 10:00:00,1500.25,EUR,Café Zoë
      k2,2026-03-19 11:00:00,-1.25,EUR,"Joe's ""Bar\"""
      k1,2026-03-21 12:00:00,251.20,EUR,Shop
      """;
  private static final String JSON_LINES =
      """
      {"card":"k1","ts":"2026-03-01T10:00:00Z","amount":1500.25,"currency":"eur","merchant":{"name":"Café Zoë"}}
      {"card":"k2","ts":"2026-03-19T12:00:00+01:00","amount":"-1.25","currency":"EUR","merchant":{"name":"Joe's \\"Bar\\""}}

      {"merchant":{"name":"Shop"},"card":"k1","ts":1774094400,"amount":2.512e2,"currency":"EUR","mcc":null}
      """;

  @TempDir Path directory;

  static Stream<String> sameTransactions() {
    return Stream.of(
        JSON_LINES,
        "\uFEFF" + JSON_LINES.replace("\n", "\r\n"),
        "\uFEFF" + CLEAN,
        CLEAN.strip(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace('\n', '\r'),
        CLEAN.replace(',', '\t'),
        CLEAN.replace(',', '|'),
        CLEAN.replace(',', ';').replace('.', ','),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("\n", "\n,,,,\n \n"),
        CLEAN.replace("\nk2", "\ncard,timestamp,amount,currency,merchant\nk2"),
        CLEAN.replace("é", "e\u0301"),
        CLEAN.replace("card,timestamp,amount", "Card Number,DATE,Amt "),
        CLEAN.replaceAll("2026-03-(..)", "$1/03/2026"),
        CLEAN.replaceAll("2026-03-(..)", "3/$1/26"),
        CLEAN.replace("timestamp", "date,time").replace(" 1", ",1"),
        "sep=;\n" + CLEAN.replace(',', ';'),
        "Statement, March 2026\nCard:,k1\nCurrency,EUR\n\n" + CLEAN);
  }

  @ParameterizedTest
  @MethodSource("sameTransactions")
  void givesWhatTheCleanFileGives(String text) throws IOException {
    TrialImport trial = TrialImport.of(directory, text);
    assertThat(trial.column("amount")).containsExactly("150025", "125", "25120");
    assertThat(trial.items()).isEqualTo(TrialImport.of(directory, CLEAN).items());
    assertThat(trial.rejects()).isEmpty();
  }

  @Test
  void readsGzipAndRefusesHalfOfIt() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (GZIPOutputStream gzip = new GZIPOutputStream(bytes)) {
      gzip.write(CLEAN.getBytes(UTF_8));
    }
    assertThat(TrialImport.of(directory, bytes.toByteArray()).items()).hasSize(3);
    assertThat(
            TrialImport.of(directory, Arrays.copyOf(bytes.toByteArray(), bytes.size() - 12))
                .failure())
        .contains("incomplete gzip");
  }

  @Test
  void asksForTheEncoding() throws IOException {
    assertThat(TrialImport.of(directory, CLEAN.getBytes(ISO_8859_1)).failure())
        .contains("--encoding");
    assertThat(
            TrialImport.of(directory, CLEAN.getBytes(UTF_16), "--encoding", "UTF-16")
                .column("merchantName"))
        .contains("Café Zoë");
  }

  @Test
  void refusesAFileWhoseRowsAnOpenQuoteWouldSwallow() throws IOException {
    String plain = CLEAN.replace("\"", "");
    assertThat(TrialImport.of(directory, plain.replace("Café", "\"Café")).failure())
        .contains("quotes", "line 2");
    assertThat(TrialImport.of(directory, CLEAN.replace("Café", "\"Café")).failure())
        .contains("quotes", "line 2");
  }

  @Test
  void namesWhatItCannotRead() throws IOException {
    assertThat(TrialImport.of(directory, "\n").failure()).contains("is empty");
    assertThat(TrialImport.of(directory, "[\n{\"card\":1}]").failure()).contains("JSON Lines");
    assertThat(TrialImport.of(directory, "x".repeat(2 << 20)).failure()).contains("longer than");
    assertThat(TrialImport.of(directory, "4111111111111111,2026-03-01,5\n").failure())
        .contains("--map card=COLUMN")
        .doesNotContain("4111");
  }

  @Test
  void rejectsShiftedAndCutRowsByTheirLine() throws IOException {
    String text =
        CLEAN.replace("Café Zoë", "\"Café\nZoë\"")
            + "k1,2026-03-22,1,234.00,EUR,\nk1,2026-03-22,12";
    TrialImport trial = TrialImport.of(directory, text);
    assertThat(trial.items()).hasSize(3);
    assertThat(trial.reasons())
        .containsExactly(
            "6: the row has 6 cells and the header has 5",
            "7: the row has 3 cells and the header has 5");
  }

  @Test
  void neverTakesATransactionForATitle() throws IOException {
    TrialImport trial = TrialImport.of(directory, "Pending\nk1,2026-03-01,9.99\n" + CLEAN);
    assertThat(trial.items()).hasSize(3);
    assertThat(trial.reasons()).containsExactly("2: the row stands above the header");
  }

  @Test
  void rejectsBrokenJsonLinesAlone() throws IOException {
    TrialImport trial =
        TrialImport.of(
            directory,
            "// note\n" + JSON_LINES + "{\"card\":\"a\",\"card\":\"b\"}\n[1]\n{} {}\n{\"card\":");
    assertThat(trial.items()).hasSize(3);
    assertThat(trial.rejects())
        .extracting(r -> r.get("line").asInt())
        .containsExactly(1, 6, 7, 8, 9);
  }

  @Test
  void findsAKeyThatFirstAppearsLate() throws IOException {
    String late =
        JSON_LINES
            .lines()
            .findFirst()
            .orElseThrow()
            .replace("{\"card", "{\"country\":\"PRT\",\"card");
    assertThat(TrialImport.of(directory, JSON_LINES.repeat(100) + late).column("country"))
        .endsWith("PT");
  }
}
