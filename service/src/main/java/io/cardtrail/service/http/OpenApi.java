package io.cardtrail.service.http;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cardtrail.service.latency.Operation;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.eclipse.jetty.http.HttpStatus;

/** The OpenAPI 3.1 description of a list of routes. */
final class OpenApi {
  static final String PATH = "/openapi.json";

  private static final String KEY = "apiKey";

  private OpenApi() {}

  /** The route that describes the others. */
  static Route describing(List<Route> routes) {
    byte[] document = Json.write(document(routes));
    return Route.of("getOpenApi", "GET", PATH).allow().to(call -> Reply.json(200, document));
  }

  private static ObjectNode document(List<Route> routes) {
    ObjectNode document = Json.MAPPER.createObjectNode().put("openapi", "3.1.0");
    document
        .putObject("info")
        .put("title", "Cardtrail")
        .put(
            "version",
            Objects.requireNonNullElse(
                OpenApi.class.getPackage().getImplementationVersion(), "development"))
        .put(
            "description",
            "Payment-card transactions in two datacenters. After a timeout, a 429 or a 5xx, send"
                + " the same request again, to either region.");
    ObjectNode paths = document.putObject("paths");
    for (Route route : routes) {
      describe(
          route,
          paths
              .withObjectProperty(String.join("/", route.template()))
              .putObject(route.method().toLowerCase(Locale.ROOT)));
    }
    ObjectNode components = document.putObject("components");
    components
        .putObject("securitySchemes")
        .putObject(KEY)
        .put("type", "http")
        .put("scheme", "bearer");
    components.set("schemas", Schemas.all());
    return document;
  }

  private static void describe(Route route, ObjectNode operation) {
    operation
        .put("operationId", route.name())
        .put("summary", route.summary())
        .put(
            "description",
            route.scopes().stream().map(Scope::text).collect(joining("` or `", "Scope: `", "`.")));
    boolean forOperators = route.scopes().contains(Scope.ADMIN);
    operation.putArray("tags").add(forOperators ? "Operations" : "Transactions");
    operation.putArray("security").addObject().putArray(KEY);
    ArrayNode parameters = operation.putArray("parameters");
    route.parameters().forEach(parameter -> describe(parameter, parameters.addObject()));
    Route.Body body = route.body();
    if (body != null) {
      describe(body, operation.putObject("requestBody"));
    }
    ObjectNode responses = operation.putObject("responses");
    route.outcomes().forEach(outcome -> describe(route, outcome, responses));
    errorsOf(route).stream()
        .collect(
            groupingBy(
                ErrorCode::status,
                TreeMap::new,
                mapping(ErrorCode::text, joining("`, `", "`", "`"))))
        .forEach((status, codes) -> describeError(status, codes, responses));
  }

  private static void describe(Parameter parameter, ObjectNode described) {
    described
        .put("name", parameter.name())
        .put("in", parameter.in().name().toLowerCase(Locale.ROOT))
        .put("required", parameter.in() == Parameter.Place.PATH)
        .put("description", parameter.description())
        .set("schema", Schemas.ofType(parameter.type()));
  }

  private static void describe(Route.Body body, ObjectNode described) {
    described.put("required", true).put("description", "At most " + body.maxBytes() + " bytes.");
    content(described, Reply.JSON_TYPE, Schemas.named(body.schema()));
    if (body.schema().equals(Schemas.BATCH)) {
      content(
          described,
          WriteResource.LINES_TYPE,
          Schemas.ofType("string").put("description", "One NewTransaction a line."));
    }
  }

  private static void describe(Route route, Route.Outcome outcome, ObjectNode responses) {
    ObjectNode response =
        responses
            .putObject(Integer.toString(outcome.status()))
            .put("description", outcome.description());
    String schema = outcome.schema();
    if (schema != null) {
      content(response, Reply.JSON_TYPE, Schemas.named(schema));
    }
    Operation operation = route.operation();
    if (operation == null) {
      return;
    }
    header(response, Reply.DATACENTER, "string", "The datacenter that answered, if one did.");
    header(response, Reply.MODE, "string", "`local`, `failover`, `catching-up` or `queued`.");
    if (operation.isRead()) {
      header(
          response,
          Reply.PEER_LAG,
          "integer",
          "Writes made this recently through the other region may be missing.");
    } else if (operation == Operation.WRITE && outcome.status() == HttpStatus.OK_200) {
      header(response, WriteResource.REPLAYED, "boolean", "Always true.");
    } else if (operation == Operation.WRITE) {
      header(response, "Location", "string", "The transaction's path.");
    }
  }

  private static void describeError(int status, String codes, ObjectNode responses) {
    ObjectNode response = responses.putObject(Integer.toString(status)).put("description", codes);
    content(response, Reply.PROBLEM_TYPE, Schemas.named("Problem"));
    if (Reply.isWorthRetrying(status)) {
      header(response, "Retry-After", "integer", "Seconds to wait.");
    }
  }

  /** The route's own errors, and those that follow from what it takes. */
  private static Set<ErrorCode> errorsOf(Route route) {
    Set<ErrorCode> errors =
        EnumSet.of(
            ErrorCode.INVALID_PARAMETER,
            ErrorCode.BAD_REQUEST,
            ErrorCode.UNAUTHORIZED,
            ErrorCode.FORBIDDEN,
            ErrorCode.INTERNAL_ERROR,
            ErrorCode.UNAVAILABLE);
    errors.addAll(route.errors());
    if (route.body() != null) {
      errors.addAll(
          List.of(
              ErrorCode.MALFORMED_JSON,
              ErrorCode.REQUEST_TIMEOUT,
              ErrorCode.TOO_LARGE,
              ErrorCode.UNSUPPORTED_ENCODING));
    }
    if (route.operation() != null) {
      errors.add(ErrorCode.OVERLOADED);
    }
    if (route.parameters().contains(Parameter.CARD)) {
      errors.add(ErrorCode.CARD_NUMBER_IN_PATH);
    }
    if (route.parameters().contains(Parameter.CURSOR)) {
      errors.add(ErrorCode.INVALID_CURSOR);
    }
    if (route.parameters().contains(Parameter.DEADLINE)) {
      errors.add(ErrorCode.DEADLINE_PASSED);
    }
    return errors;
  }

  private static void content(ObjectNode message, String mediaType, ObjectNode schema) {
    message.withObjectProperty("content").putObject(mediaType).set("schema", schema);
  }

  private static void header(ObjectNode response, String name, String type, String description) {
    response
        .withObjectProperty("headers")
        .putObject(name)
        .put("description", description)
        .set("schema", Schemas.ofType(type));
  }
}
