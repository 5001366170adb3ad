package io.cardtrail.ops.importer;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.cardtrail.ops.CommandFailure;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * A JSON Lines file. Its columns are the keys of all its lines, nested ones joined by points, as in
 * {@code merchant.name}. Numbers keep their spelling, so none passes through a double.
 */
final class JsonLinesTable implements Table {
  private static final int MAX_COLUMNS = 2000;
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .build();

  private final InputFile file;
  private final Map<String, Integer> positions = new LinkedHashMap<>();

  JsonLinesTable(InputFile file) {
    this.file = file;
    // A key may first appear on the last line.
    scan(row -> true);
  }

  @Override
  public String describe() {
    return "JSON Lines";
  }

  @Override
  public List<String> columns() {
    return List.copyOf(positions.keySet());
  }

  @Override
  public boolean impliesDecimalPoint() {
    return true;
  }

  @Override
  public void scan(Predicate<Row> visitor) {
    try (BufferedReader text = file.open()) {
      long line = 0;
      for (String json = text.readLine(); json != null; json = text.readLine()) {
        line++;
        if (!json.isBlank() && !visitor.test(row(line, json))) {
          return;
        }
      }
    } catch (IOException e) {
      throw file.failure(e);
    }
  }

  private Row row(long line, String json) throws IOException {
    try (JsonParser in = JSON.createParser(json)) {
      if (in.nextToken() == JsonToken.START_OBJECT) {
        List<String> cells = new ArrayList<>(positions.size());
        readObject(in, "", cells);
        if (in.nextToken() == null) {
          return new Row(line, cells, null);
        }
      }
      return new Row(line, List.of(json), "the line is not one JSON object");
    } catch (JacksonException e) {
      return new Row(line, List.of(json), "the line is not valid JSON, or repeats a key");
    }
  }

  private void readObject(JsonParser in, String prefix, List<String> cells) throws IOException {
    while (in.nextToken() == JsonToken.FIELD_NAME) {
      String key = prefix.isEmpty() ? in.currentName() : prefix + in.currentName();
      JsonToken value = in.nextToken();
      // The keys of attributes are data, and may differ on every line.
      if (value == JsonToken.START_OBJECT && !key.equals(Field.ATTRIBUTES.text())) {
        readObject(in, key + ".", cells);
        continue;
      }
      int position = position(key);
      while (cells.size() <= position) {
        cells.add("");
      }
      // Python writes a missing value as a bare NaN.
      if (value != JsonToken.VALUE_NULL && !(value.isNumeric() && in.getText().equals("NaN"))) {
        cells.set(position, value.isStructStart() ? structure(in) : in.getText());
      }
    }
  }

  private int position(String key) {
    int position = positions.computeIfAbsent(key, added -> positions.size());
    if (position >= MAX_COLUMNS) {
      throw new CommandFailure(file.path() + " has more than " + MAX_COLUMNS + " different keys.");
    }
    return position;
  }

  private static String structure(JsonParser in) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(text)) {
      out.copyCurrentStructure(in);
    }
    return text.toString();
  }
}
