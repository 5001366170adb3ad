package io.cardtrail.service.app;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.text.StringSubstitutor;

/**
 * Fills in {@code ${NAME}}, {@code ${NAME:-default}} and {@code ${file:PATH}}. It works on parsed
 * YAML, so a secret may hold any character. A missing value is an {@link IllegalArgumentException}.
 */
public final class Substitution {
  private static final String FILE = "file:";
  private static final String DEFAULT = ":-";

  private final StringSubstitutor substitutor;

  public Substitution(Map<String, String> environment) {
    this.substitutor =
        new StringSubstitutor((String name) -> valueOf(name, environment))
            .setValueDelimiterMatcher(null)
            .setDisableSubstitutionInValues(true);
  }

  /** Fills in every text at or under a node, in place where it has children. */
  public JsonNode apply(JsonNode node) {
    if (node instanceof ObjectNode object) {
      object.properties().forEach(field -> field.setValue(apply(field.getValue())));
    } else if (node instanceof ArrayNode array) {
      for (int at = 0; at < array.size(); at++) {
        array.set(at, apply(array.get(at)));
      }
    } else if (node.isTextual()) {
      return TextNode.valueOf(substitutor.replace(node.textValue()));
    }
    return node;
  }

  static String textOf(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new IllegalArgumentException(
          file + (Files.exists(file) ? " cannot be read as UTF-8 text" : " does not exist"), e);
    }
  }

  private static String valueOf(String variable, Map<String, String> environment) {
    if (variable.startsWith(FILE)) {
      return textOf(Path.of(variable.substring(FILE.length()))).strip();
    }
    int defaultAt = variable.indexOf(DEFAULT);
    if (defaultAt >= 0) {
      return environment.getOrDefault(
          variable.substring(0, defaultAt), variable.substring(defaultAt + DEFAULT.length()));
    }
    String value = environment.get(variable);
    if (value == null) {
      throw new IllegalArgumentException("the environment variable " + variable + " is not set");
    }
    return value;
  }
}
