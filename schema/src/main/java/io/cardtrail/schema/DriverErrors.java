package io.cardtrail.schema;

import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.auth.AuthenticationException;

/** The driver's failures as one line for an operator. */
public final class DriverErrors {
  private DriverErrors() {}

  public static String explain(DriverException failure) {
    return failure instanceof AllNodesFailedException all
        ? "Cassandra did not answer: " + byNode(all)
        : String.valueOf(failure.getMessage());
  }

  /** Each node that was tried, and why it failed. */
  public static String byNode(AllNodesFailedException failure) {
    if (failure.getAllErrors().isEmpty()) {
      return "no node is reachable";
    }
    return failure.getAllErrors().entrySet().stream()
        .map(node -> node.getKey().getEndPoint() + ": " + reason(node.getValue().get(0)))
        .collect(joining("; "));
  }

  private static String reason(Throwable error) {
    if (error instanceof AuthenticationException) {
      return String.valueOf(error.getMessage());
    }
    // A refused connection hides behind the handshake step that it interrupted.
    Throwable cause = error.getSuppressed().length > 0 ? error.getSuppressed()[0] : error;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    String message = cause.getMessage();
    return message == null ? "the connection was closed" : message;
  }
}
