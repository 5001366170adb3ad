package io.cardtrail.service.http;

import com.fasterxml.jackson.databind.JsonNode;
import io.cardtrail.service.domain.InvalidField;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A request's JSON object, read with no coercion: text is never a number, nor a fraction an
 * integer. A field that is null or empty is absent. A mistake is an {@link InvalidField}.
 */
final class Fields {
  private final JsonNode object;

  Fields(ByteBuffer json) {
    this.object = Json.readObject(json);
  }

  Fields allowOnly(Set<String> names) {
    for (Map.Entry<String, JsonNode> field : object.properties()) {
      if (!names.contains(field.getKey())) {
        throw new InvalidField(Problem.quote(field.getKey()), "is not a known field");
      }
    }
    return this;
  }

  String requiredText(String name) {
    return text(name).orElseThrow(() -> missing(name));
  }

  Optional<String> text(String name) {
    JsonNode value = object.path(name);
    return isPresent(name, value, value.isTextual(), "must be JSON text, in quotes")
        ? Optional.of(value.textValue())
        : Optional.empty();
  }

  /** The field if it is text, whatever else is wrong with it. */
  Optional<String> peekText(String name) {
    return Optional.ofNullable(object.path(name).textValue());
  }

  /** An integer too large for a long is given as the largest, for its rule to refuse. */
  long requiredInteger(String name, String rule) {
    JsonNode value = object.path(name);
    if (!isPresent(name, value, value.isIntegralNumber(), rule)) {
      throw missing(name);
    }
    return value.canConvertToLong() ? value.longValue() : Long.MAX_VALUE;
  }

  Optional<Double> number(String name) {
    JsonNode value = object.path(name);
    return isPresent(name, value, value.isNumber(), "must be a JSON number")
        ? Optional.of(value.doubleValue())
        : Optional.empty();
  }

  Map<String, String> textPairs(String name) {
    JsonNode value = object.path(name);
    if (!isPresent(name, value, value.isObject(), "must be a JSON object")) {
      return Map.of();
    }
    Map<String, String> pairs = new HashMap<>();
    for (Map.Entry<String, JsonNode> pair : value.properties()) {
      if (!pair.getValue().isTextual()) {
        throw new InvalidField(name, "must have only JSON text as values");
      }
      pairs.put(pair.getKey(), pair.getValue().textValue());
    }
    return pairs;
  }

  private static boolean isPresent(String name, JsonNode value, boolean hasType, String rule) {
    if (value.isMissingNode() || value.isNull() || "".equals(value.textValue())) {
      return false;
    }
    if (!hasType) {
      throw new InvalidField(name, rule);
    }
    return true;
  }

  private static InvalidField missing(String name) {
    return new InvalidField(name, "is required");
  }
}
