package io.cardtrail.ops.importer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.cardtrail.ops.CommandFailure;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import picocli.CommandLine;

/** A dry run of some text, with what it would have sent, printed and rejected. */
record TrialImport(List<JsonNode> items, String printed, List<JsonNode> rejects, String failure) {
  private static final ObjectMapper JSON = new ObjectMapper();

  static TrialImport of(Path directory, String text, String... arguments) throws IOException {
    return of(directory, text.getBytes(UTF_8), arguments);
  }

  static TrialImport of(Path directory, byte[] content, String... arguments) throws IOException {
    Path file =
        Files.write(Files.createTempDirectory(directory, "trial").resolve("input"), content);
    ImportOptions options = new ImportOptions();
    new CommandLine(options).setCaseInsensitiveEnumValuesAllowed(true).parseArgs(arguments);
    options.rejects = file.resolveSibling("rejects");
    StringWriter printed = new StringWriter();
    PrintWriter out = new PrintWriter(printed);
    List<Destination.Outcome> outcomes = new CopyOnWriteArrayList<>();
    String failure = "";
    try {
      Importer importer = new Importer(file, options, out, out);
      Destination check = new DryRun(importer.keepsRecordedAt());
      importer.run(
          batch -> {
            List<Destination.Outcome> settled = check.send(batch);
            outcomes.addAll(settled);
            return settled;
          });
    } catch (CommandFailure e) {
      assertThat(outcomes).as("rows sent before the refusal").isEmpty();
      failure = e.getMessage();
    }
    List<JsonNode> rejects = new ArrayList<>();
    if (Files.exists(options.rejects)) {
      Files.readAllLines(options.rejects).forEach(line -> rejects.add(parse(line.getBytes(UTF_8))));
    }
    List<JsonNode> items =
        outcomes.stream()
            .filter(outcome -> outcome.verdict() != Destination.Verdict.REJECTED)
            .map(Destination.Outcome::item)
            .sorted(Comparator.comparingLong(item -> item.line))
            .map(item -> parse(item.json))
            .toList();
    return new TrialImport(items, printed.toString(), rejects, failure);
  }

  /** One field of every accepted row, in the file's order. */
  List<String> column(String field) {
    assertThat(failure).isEmpty();
    return items.stream().map(item -> item.path(field).asText()).toList();
  }

  List<String> reasons() {
    return rejects.stream().map(r -> r.get("line") + ": " + r.get("reason").asText()).toList();
  }

  static JsonNode parse(byte[] json) {
    try {
      return JSON.readTree(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
