package io.cardtrail.ops;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Throwables;
import io.cardtrail.schema.Secret;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import javax.net.ssl.SSLHandshakeException;

/** Calls one service with one API key. It never retries, and threads may share it. */
public final class ApiClient {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern KEY = Pattern.compile("\\p{Graph}+");

  private final String base;
  private final Secret apiKey;
  private final HttpClient http;

  public ApiClient(URI url, Secret apiKey) {
    this(url, apiKey, HttpClient.newBuilder());
  }

  /** As above, on a client that the caller has begun to set up, with its own trust for one. */
  public ApiClient(URI url, Secret apiKey, HttpClient.Builder http) {
    if (url.getHost() == null
        || !Set.of("http", "https").contains(String.valueOf(url.getScheme()))) {
      throw new CommandFailure("the URL must look like https://host:port.");
    }
    // The JDK would refuse such a header too, but with the key in its message.
    if (!KEY.matcher(apiKey.reveal()).matches()) {
      throw new CommandFailure("an API key is printable ASCII without spaces.");
    }
    this.base = url.toString().replaceFirst("/+$", "");
    this.apiKey = apiKey;
    this.http =
        http.version(HttpClient.Version.HTTP_1_1).connectTimeout(Duration.ofSeconds(5)).build();
  }

  public URI url() {
    return URI.create(base);
  }

  public Secret apiKey() {
    return apiKey;
  }

  /** For callers that send asynchronously or handle network failures themselves. */
  public HttpClient http() {
    return http;
  }

  /** Begins a GET of an encoded path and query, with the key and a timeout of two minutes. */
  public HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create(base + path))
        .header("Authorization", "Bearer " + apiKey.reveal())
        .timeout(Duration.ofMinutes(2));
  }

  /** Returns the answer, whatever its status. No answer is a {@link CommandFailure}. */
  public HttpResponse<String> send(HttpRequest.Builder request) {
    try {
      return http.send(request.build(), BodyHandlers.ofString());
    } catch (ConnectException e) {
      throw new CommandFailure("cannot connect to " + base + ".", e);
    } catch (SSLHandshakeException e) {
      throw new CommandFailure(
          "TLS to %s failed: %s. For a private authority, give --cacert."
              .formatted(base, Throwables.getRootCause(e).getMessage()),
          e);
    } catch (IOException e) {
      String reason = Objects.requireNonNullElse(e.getMessage(), "the connection broke");
      throw new CommandFailure("no answer from " + base + ": " + reason, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CommandFailure("interrupted.", e);
    }
  }

  public HttpResponse<String> post(String path, String json) {
    return send(
        request(path)
            .header("Content-Type", "application/json")
            .POST(BodyPublishers.ofString(json)));
  }

  public JsonNode getJson(String path) {
    return json(send(request(path)));
  }

  /** The body of a successful answer. Any other is a {@link CommandFailure} with its detail. */
  public static JsonNode json(HttpResponse<String> answer) {
    String what = answer.uri().getAuthority() + " answered " + answer.statusCode();
    JsonNode body;
    try {
      body = JSON.readTree(answer.body());
    } catch (IOException e) {
      throw new CommandFailure(what + ", and not in JSON.", e);
    }
    if (answer.statusCode() / 100 != 2) {
      throw new CommandFailure(what + ": " + body.path("detail").asText("no detail"));
    }
    return body;
  }
}
