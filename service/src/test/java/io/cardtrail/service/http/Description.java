package io.cardtrail.service.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.cardtrail.service.http.Api.Received;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** An OpenAPI document, made strict: an answer may hold nothing that it does not describe. */
final class Description {
  private static final SchemaRegistry VALIDATORS =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

  final JsonNode document;
  private final Map<JsonNode, Schema> compiled = new ConcurrentHashMap<>();

  Description(JsonNode document) {
    this.document = document;
    forbidUnknownFields(document.at("/components/schemas"));
  }

  private static void forbidUnknownFields(JsonNode schema) {
    schema.forEach(Description::forbidUnknownFields);
    if (schema.has("properties")) {
      ((ObjectNode) schema).put("additionalProperties", false);
    }
  }

  void check(String method, String path, Received answer) {
    JsonNode operation = operation(method, path);
    if (operation.isMissingNode()) {
      assertThat(answer.status())
          .as("%s %s is not described", method, path)
          .isGreaterThanOrEqualTo(400);
      return;
    }
    JsonNode response = operation.path("responses").path(Integer.toString(answer.status()));
    assertThat(response.isObject()).as("%s %s describes %s", method, path, answer).isTrue();
    if (answer.status() >= 400) {
      assertThat(response.get("description").asText()).contains(answer.json().get("code").asText());
    }
    if (answer.status() < 400) {
      assertThat(
              response
                  .path("headers")
                  .propertyStream()
                  .map(header -> header.getKey().toLowerCase(Locale.ROOT)))
          .containsAll(
              answer.headers().map().keySet().stream()
                  .filter(name -> name.matches("cardtrail-.*|idempotent-.*|location"))
                  .toList());
    }
    if (!response.has("content")) {
      assertThat(answer.text()).isEmpty();
      return;
    }
    JsonNode schema = response.get("content").path(answer.header("Content-Type")).get("schema");
    assertThat(schema).as("a schema for %s", answer.header("Content-Type")).isNotNull();
    assertThat(faults(schema, answer.json())).isEmpty();
  }

  List<String> faults(JsonNode schema, JsonNode value) {
    return compiled.computeIfAbsent(schema, this::compile).validate(value).stream()
        .map(Object::toString)
        .toList();
  }

  /** The validator follows references only into keywords that it knows. */
  private Schema compile(JsonNode schema) {
    ObjectNode whole = schema.deepCopy();
    whole.set("$defs", document.at("/components/schemas"));
    return VALIDATORS.getSchema(whole.toString().replace("#/components/schemas/", "#/$defs/"));
  }

  private JsonNode operation(String method, String path) {
    return document
        .get("paths")
        .propertyStream()
        .filter(template -> path.matches(template.getKey().replaceAll("\\{\\w+}", "[^/]*")))
        .map(
            template ->
                template
                    .getValue()
                    .path(method.equals("HEAD") ? "get" : method.toLowerCase(Locale.ROOT)))
        .findFirst()
        .orElse(MissingNode.getInstance());
  }
}
