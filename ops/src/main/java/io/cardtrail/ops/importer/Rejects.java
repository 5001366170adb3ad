package io.cardtrail.ops.importer;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cardtrail.ops.CommandFailure;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rejects file: a JSON object for each bad row. It is created with the first one. */
final class Rejects implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int SHOWN = 5;
  private static final String HIDDEN = "***";

  /** Names of data that may never be kept, and that masking would not recognise. */
  private static final Pattern SECRET =
      Pattern.compile(
          "cvv|cvc|security.?code|card.?pin|(?<![a-z])(?:pin|track(?!ing))",
          Pattern.CASE_INSENSITIVE);

  private final Path path;
  private final List<String> columns;
  private final boolean hasSecretColumn;
  private final List<String> firstReasons = new ArrayList<>();
  private @Nullable Writer out;

  Rejects(Path input, @Nullable Path chosen, List<String> columns) {
    this.path = chosen == null ? unusedName(input) : chosen;
    this.columns = columns;
    this.hasSecretColumn = columns.stream().anyMatch(Rejects::namesSecret);
    if (Files.exists(path)) {
      throw new CommandFailure("The rejects file " + path + " exists. Move it, or name another.");
    }
  }

  private static Path unusedName(Path input) {
    String name = String.valueOf(input.getFileName());
    Path path = Path.of(name + ".rejects.jsonl");
    for (int number = 2; Files.exists(path); number++) {
      path = Path.of(name + ".rejects-" + number + ".jsonl");
    }
    return path;
  }

  /** A row that could not be converted, as the file has it. */
  void add(Row row, String reason) {
    ObjectNode entry = entry(row.line(), reason);
    if (row.fault() != null) {
      // No cell is known to be in its column, so a secret could be any of them.
      String text = String.join(" | ", row.cells());
      entry.put("row", hasSecretColumn || namesSecret(text) ? HIDDEN : Masking.mask(text));
    } else {
      ObjectNode cells = entry.putObject("row");
      for (int column = 0; column < columns.size(); column++) {
        put(cells, columns.get(column), row.cell(column));
      }
    }
    write(entry);
  }

  /** A row that was converted and then refused, as it was sent. */
  void add(Item item, String reason) {
    ObjectNode entry = entry(item.line, reason);
    ObjectNode fields = entry.putObject("row");
    try {
      for (var field : JSON.readTree(item.json).properties()) {
        var value = field.getValue();
        put(fields, field.getKey(), value.isTextual() ? value.asText() : value.toString());
      }
    } catch (IOException e) {
      throw new IllegalStateException("an item is always JSON", e);
    }
    write(entry);
  }

  private static void put(ObjectNode cells, String name, String value) {
    if (!value.isEmpty()) {
      boolean secret = namesSecret(name) || (value.startsWith("{") && namesSecret(value));
      cells.put(Masking.mask(name), secret ? HIDDEN : Masking.mask(value));
    }
  }

  private static boolean namesSecret(String text) {
    return SECRET.matcher(text).find();
  }

  private ObjectNode entry(long line, String reason) {
    String printable = Masking.printable(reason);
    if (firstReasons.size() < SHOWN) {
      firstReasons.add("line " + line + ": " + printable);
    }
    return JSON.createObjectNode().put("line", line).put("reason", printable);
  }

  private void write(ObjectNode entry) {
    try {
      if (out == null) {
        Files.createFile(
            path,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        // This writer replaces half a surrogate pair, where Files' own would fail.
        out = new OutputStreamWriter(Files.newOutputStream(path), StandardCharsets.UTF_8);
      }
      out.write(entry + "\n");
      out.flush();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  Path path() {
    return path;
  }

  List<String> firstReasons() {
    return firstReasons;
  }

  @Override
  public void close() {
    try {
      if (out != null) {
        out.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private CommandFailure failure(IOException cause) {
    return new CommandFailure(
        "Cannot write the rejects file " + path + ". Name another place with --rejects.", cause);
  }
}
