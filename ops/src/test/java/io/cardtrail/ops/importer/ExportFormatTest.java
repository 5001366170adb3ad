package io.cardtrail.ops.importer;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.json.TransactionJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExportFormatTest {
  private static final List<Recorded> ROWS = AwkwardRows.of("=card");

  @TempDir Path directory;

  private static String export(ExportFormat format) throws IOException {
    return AwkwardRows.export("=card", format);
  }

  @ParameterizedTest
  @EnumSource
  void importsAsExactlyWhatWasExported(ExportFormat format) throws IOException {
    TrialImport trial = TrialImport.of(directory, export(format));
    assertThat(trial.failure() + trial.reasons()).isEqualTo("[]");
    assertThat(trial.items())
        .isEqualTo(ROWS.stream().map(TransactionJson::bytes).map(TrialImport::parse).toList());
  }

  @ParameterizedTest
  @EnumSource
  void aShortNumericTokenNeedsNoOption(ExportFormat format) throws IOException {
    assertThat(TrialImport.of(directory, AwkwardRows.export("42", format)).column("card"))
        .containsOnly("42");
  }

  @Test
  void onlyTheRawCsvHasCellsThatASpreadsheetWouldRun() throws IOException {
    assertThat(formulas(ExportFormat.CSV)).containsOnly("-1.0E-5", "-179.12345678901235");
    assertThat(formulas(ExportFormat.RAW_CSV)).contains("=1+1", "@SUM(A1)", "\t=1", "=card");
  }

  private static List<String> formulas(ExportFormat format) throws IOException {
    try (var records = CsvReader.builder().ofCsvRecord(export(format))) {
      return records.stream()
          .flatMap(record -> record.getFields().stream())
          .filter(cell -> cell.matches("(?s)\\s*[-=+@＝].*"))
          .toList();
    }
  }

  @Test
  void neverReadsForeignRowsAsAnExportsOrTheReverse() throws IOException {
    String foreign =
        "{\"card\":\"k\",\"occurredAt\":\"2026-03-01\",\"amount\":12.5,\"currency\":\"EUR\"}\n";
    String own = export(ExportFormat.JSON_LINES);
    assertThat(TrialImport.of(directory, own + foreign).reasons())
        .singleElement()
        .asString()
        .contains("another format");
    assertThat(TrialImport.of(directory, foreign + own).column("amount")).containsExactly("1250");
    assertThat(TrialImport.of(directory, own.replace("jsonl-1", "jsonl-2")).failure())
        .contains("cardtrail-jsonl-2");
  }
}
