package io.cardtrail.service.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.primitives.Longs;
import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.CardNumbers;
import io.cardtrail.service.domain.Deadline;
import io.cardtrail.service.domain.FieldRules;
import io.cardtrail.service.domain.InvalidField;
import io.cardtrail.service.domain.Spelled;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.UrlEncoded;

/** An authorised request, as a resource sees it. A bad parameter is a 400 that names it. */
final class Call {
  private static final long MAX_DEADLINE_MS = 3_600_000;
  private static final int DATE_LENGTH = "2027-01-02".length();

  private final Request request;
  private final Route route;
  private final List<String> segments;
  private final Set<Scope> scopes;
  private final ByteBuffer body;
  private final Map<String, String> query = new HashMap<>();

  Call(Request request, Route route, List<String> segments, Set<Scope> scopes, ByteBuffer body) {
    this.request = request;
    this.route = route;
    this.segments = segments;
    this.scopes = scopes;
    this.body = body;
    String text = request.getHttpURI().getQuery();
    if (text != null) {
      try {
        UrlEncoded.decodeTo(text, this::addToQuery, UTF_8);
      } catch (IllegalArgumentException | IllegalStateException e) {
        throw new Problem(ErrorCode.INVALID_PARAMETER, "The query is not percent-encoded UTF-8");
      }
    }
  }

  /** A misspelt filter that was ignored would give a wrong answer that looks right. */
  private void addToQuery(String name, String value) {
    for (Parameter known : route.parameters()) {
      if (known.in() == Parameter.Place.QUERY && known.name().equals(name)) {
        if (query.put(name, value) != null) {
          throw known.refuse("is given more than once");
        }
        return;
      }
    }
    String known =
        route.parameters().stream()
            .filter(parameter -> parameter.in() == Parameter.Place.QUERY)
            .map(Parameter::name)
            .collect(joining(", "));
    throw Problem.invalidParameter(
        Problem.quote(name),
        "is not a parameter of this request, which takes " + (known.isEmpty() ? "none" : known));
  }

  ByteBuffer body() {
    return body;
  }

  boolean has(Scope scope) {
    return scopes.contains(scope);
  }

  boolean hasContentType(String type) {
    HttpField given = request.getHeaders().getField(HttpHeader.CONTENT_TYPE);
    return given != null && type.equalsIgnoreCase(HttpField.stripParameters(given.getValue()));
  }

  /** Whether a header's comma-separated values include this one. */
  boolean lists(Parameter header, String value) {
    return request.getHeaders().contains(header.name(), value);
  }

  /** An empty value is an absent one. */
  Optional<String> text(Parameter parameter) {
    String name = parameter.name();
    String value =
        switch (parameter.in()) {
          case PATH -> segments.get(route.template().indexOf("{" + name + "}"));
          case QUERY -> query.get(name);
          case HEADER -> onlyHeader(parameter);
        };
    return value == null || value.isEmpty() ? Optional.empty() : Optional.of(value);
  }

  private String onlyHeader(Parameter header) {
    List<String> values = request.getHeaders().getValuesList(header.name());
    if (values.size() > 1) {
      throw header.refuse("is given more than once");
    }
    return values.isEmpty() ? "" : values.get(0);
  }

  /** Applies a field's rule to a parameter. */
  <T> Optional<T> parse(Parameter parameter, Function<String, T> rule) {
    try {
      return text(parameter).map(rule);
    } catch (InvalidField invalid) {
      throw Problem.of(ErrorCode.INVALID_PARAMETER, invalid);
    }
  }

  <T extends Spelled> Optional<T> choice(Parameter parameter, T[] choices) {
    return parse(parameter, text -> FieldRules.choice(parameter.name(), choices, text));
  }

  boolean flag(Parameter parameter) {
    return switch (text(parameter).orElse("false")) {
      case "true" -> true;
      case "false" -> false;
      default -> throw parameter.refuse("must be true or false");
    };
  }

  Optional<Long> integer(Parameter parameter, long min, long max) {
    return parse(
        parameter,
        text -> {
          Long value = Longs.tryParse(text);
          if (value == null || value < min || value > max) {
            throw parameter.refuse("must be an integer from " + min + " to " + max);
          }
          return value;
        });
  }

  /** Milliseconds since the epoch. A date stands for its UTC midnight. */
  Optional<Long> time(Parameter parameter) {
    return parse(
        parameter,
        text -> {
          try {
            return FieldRules.instant(
                parameter.name(), text.length() == DATE_LENGTH ? text + "T00:00:00Z" : text);
          } catch (InvalidField e) {
            throw parameter.refuse(
                "must be a date like 2027-01-02 or a time like 2027-01-02T17:15:14Z;"
                    + " in a query, an offset's + is written %2B");
          }
        });
  }

  String card() {
    if (text(Parameter.CARD).flatMap(CardNumbers::digitsOf).isPresent()) {
      throw new Problem(
          ErrorCode.CARD_NUMBER_IN_PATH,
          "Paths end up in logs, so they take a card's token and not its number."
              + " POST /v1/tokens gives the token",
          Parameter.CARD.name());
    }
    return identifier(Parameter.CARD);
  }

  CardId cardAndId() {
    return new CardId(card(), identifier(Parameter.ID));
  }

  private String identifier(Parameter parameter) {
    return parse(parameter, text -> FieldRules.identifier(parameter.name(), text))
        .orElseThrow(() -> parameter.refuse("is required"));
  }

  /** Runs a read under the client's deadline, which counts from the request's arrival. */
  <T> T withinDeadline(Function<Deadline, T> read) {
    Deadline deadline =
        integer(Parameter.DEADLINE, 0, MAX_DEADLINE_MS)
            .map(
                ms ->
                    Deadline.atNanos(
                        request.getBeginNanoTime() + TimeUnit.MILLISECONDS.toNanos(ms)))
            .orElse(Deadline.NONE);
    check(deadline);
    T result = read.apply(deadline);
    check(deadline);
    return result;
  }

  static void check(Deadline deadline) {
    if (deadline.hasPassed()) {
      throw new Problem(ErrorCode.DEADLINE_PASSED, "The time of Cardtrail-Deadline-Ms is up");
    }
  }
}
