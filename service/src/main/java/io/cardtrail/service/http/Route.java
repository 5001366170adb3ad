package io.cardtrail.service.http;

import com.google.common.base.Splitter;
import io.cardtrail.service.latency.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One method on one path. Routing, the checks before the action, and OpenAPI all follow from it.
 *
 * @param template the path's segments; one in braces stands for any
 * @param scopes a key needs one of them; when empty, no key is needed
 * @param operation what it is timed and admitted as; an operator's routes have none, so that they
 *     answer under overload
 * @param errors beyond those that follow from its key, parameters and body
 */
record Route(
    String name,
    String method,
    List<String> template,
    String summary,
    List<Scope> scopes,
    @Nullable Operation operation,
    List<Parameter> parameters,
    @Nullable Body body,
    List<Outcome> outcomes,
    List<ErrorCode> errors,
    Function<Call, Reply> action) {

  /** What the request carries, by the name of its OpenAPI schema. */
  record Body(String schema, int maxBytes) {}

  /** An answer other than an error. */
  record Outcome(int status, @Nullable String schema, String description) {}

  static Builder of(String name, String method, String path) {
    return new Builder(name, method, path);
  }

  static List<String> segmentsOf(String path) {
    return Splitter.on('/').splitToList(path);
  }

  boolean matches(List<String> segments) {
    if (segments.size() != template.size()) {
      return false;
    }
    for (int at = 0; at < segments.size(); at++) {
      if (!template.get(at).startsWith("{") && !template.get(at).equals(segments.get(at))) {
        return false;
      }
    }
    return true;
  }

  static final class Builder {
    private final String name;
    private final String method;
    private final String path;
    private final List<Outcome> outcomes = new ArrayList<>();
    private String summary = "";
    private List<Scope> scopes = List.of(Scope.ADMIN);
    private List<Parameter> parameters = List.of();
    private List<ErrorCode> errors = List.of();
    private @Nullable Operation operation;
    private @Nullable Body body;

    private Builder(String name, String method, String path) {
      this.name = name;
      this.method = method;
      this.path = path;
    }

    Builder summary(String text) {
      summary = text;
      return this;
    }

    /** A route that does not say needs the admin scope. */
    Builder allow(Scope... anyOf) {
      scopes = List.of(anyOf);
      return this;
    }

    Builder timedAs(Operation kind) {
      operation = kind;
      return this;
    }

    Builder parameters(Parameter... all) {
      parameters = List.of(all);
      return this;
    }

    Builder body(String schema, int maxBytes) {
      body = new Body(schema, maxBytes);
      return this;
    }

    Builder answers(int status, @Nullable String schema, String description) {
      outcomes.add(new Outcome(status, schema, description));
      return this;
    }

    Builder fails(ErrorCode... codes) {
      errors = List.of(codes);
      return this;
    }

    Route to(Function<Call, Reply> action) {
      return new Route(
          name,
          method,
          segmentsOf(path),
          summary,
          scopes,
          operation,
          parameters,
          body,
          List.copyOf(outcomes),
          errors,
          action);
    }
  }
}
