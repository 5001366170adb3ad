package io.cardtrail.ops;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.auth.AuthenticationException;
import com.google.common.base.Throwables;
import java.util.StringJoiner;

/** The driver's failures as one line for an operator. */
public final class DriverErrors {
  private DriverErrors() {}

  public static String explain(DriverException failure) {
    if (!(failure instanceof AllNodesFailedException all)) {
      return String.valueOf(failure.getMessage());
    }
    StringJoiner reasons = new StringJoiner("; ", "Cassandra did not answer: ", "");
    reasons.setEmptyValue("No Cassandra node is reachable.");
    all.getAllErrors()
        .forEach((node, errors) -> reasons.add(node.getEndPoint() + ": " + reason(errors.get(0))));
    return reasons.toString();
  }

  private static String reason(Throwable error) {
    if (error instanceof AuthenticationException) {
      return String.valueOf(error.getMessage());
    }
    // A refused connection hides behind the handshake step that it interrupted.
    Throwable cause = error.getSuppressed().length > 0 ? error.getSuppressed()[0] : error;
    String message = Throwables.getRootCause(cause).getMessage();
    return message == null ? "the connection was closed" : message;
  }
}
