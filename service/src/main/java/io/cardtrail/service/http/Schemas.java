package io.cardtrail.service.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Spelled;
import io.cardtrail.service.latency.LatencyReport;
import io.cardtrail.service.latency.LatencyTimeline;
import io.cardtrail.service.ledger.Status;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The JSON Schemas of the API's bodies. Those that Jackson writes are derived from their records,
 * where only {@code @Nullable} components may be null or absent.
 */
final class Schemas {
  static final String BATCH = "Batch";

  private static final List<Class<?>> RECORDS =
      List.of(
          WriteResource.BatchResult.class,
          TokenResource.Card.class,
          Status.class,
          InstanceResource.Failover.class,
          LatencyReport.class,
          LatencyTimeline.class,
          ReviewResource.ConflictPage.class,
          ReviewResource.DeadLetterPage.class);

  private Schemas() {}

  static ObjectNode all() {
    ObjectNode all = TransactionSchemas.all();
    RECORDS.forEach(type -> all.set(type.getSimpleName(), of(Json.MAPPER.constructType(type))));
    return all.set("Problem", of(Json.MAPPER.constructType(Reply.ProblemBody.class)));
  }

  static ObjectNode named(String name) {
    return Json.MAPPER.createObjectNode().put("$ref", "#/components/schemas/" + name);
  }

  static ObjectNode ofType(String type) {
    return Json.MAPPER.createObjectNode().put("type", type);
  }

  static ObjectNode integer() {
    return ofType("integer").put("format", "int64");
  }

  static ObjectNode time() {
    return ofType("string").put("format", "date-time");
  }

  static ObjectNode oneOf(Object[] spelled) {
    ObjectNode schema = ofType("string");
    ArrayNode words = schema.putArray("enum");
    for (Object choice : spelled) {
      words.add(((Spelled) choice).text());
    }
    return schema;
  }

  static ObjectNode listOf(ObjectNode item) {
    return ofType("array").set("items", item);
  }

  static ObjectNode mapOf(ObjectNode value) {
    return ofType("object").set("additionalProperties", value);
  }

  static ObjectNode orNull(ObjectNode schema) {
    ObjectNode either = Json.MAPPER.createObjectNode();
    either.putArray("anyOf").add(schema).add(ofType("null"));
    return either;
  }

  /** An object's schema, property by property. */
  static final class Shape {
    private final ObjectNode schema = ofType("object");

    Shape required(String name, ObjectNode value) {
      schema.withArrayProperty("required").add(name);
      return optional(name, value);
    }

    Shape optional(String name, ObjectNode value) {
      schema.withObjectProperty("properties").set(name, value);
      return this;
    }

    ObjectNode schema() {
      return schema;
    }
  }

  private static ObjectNode of(JavaType type) {
    Class<?> raw = type.getRawClass();
    if (raw == Recorded.class) {
      return named("Transaction");
    }
    if (type.isRecordType()) {
      return ofRecord(type);
    }
    if (type.isEnumType()) {
      return oneOf(raw.getEnumConstants());
    }
    if (type.isCollectionLikeType()) {
      return listOf(of(type.getContentType()));
    }
    return switch (raw.getSimpleName()) {
      case "String" -> ofType("string");
      case "int" -> ofType("integer");
      case "long" -> integer();
      case "double" -> ofType("number");
      case "boolean" -> ofType("boolean");
      default -> throw new IllegalStateException("no schema for " + type);
    };
  }

  private static ObjectNode ofRecord(JavaType type) {
    Shape shape = new Shape();
    for (BeanPropertyDefinition property :
        Json.MAPPER.getSerializationConfig().introspect(type).findProperties()) {
      AnnotatedMember accessor = property.getAccessor();
      JsonSerialize custom = accessor.getAnnotation(JsonSerialize.class);
      ObjectNode value =
          custom != null && custom.using() == Json.AsTimestamp.class
              ? time()
              : of(accessor.getType());
      if (!((Method) accessor.getMember())
          .getAnnotatedReturnType()
          .isAnnotationPresent(Nullable.class)) {
        shape.required(property.getName(), value);
      } else if (accessor.hasAnnotation(JsonInclude.class)) {
        shape.optional(property.getName(), value);
      } else {
        shape.required(property.getName(), orNull(value));
      }
    }
    return shape.schema();
  }
}
