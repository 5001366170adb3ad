package io.cardtrail.ops;

/** Ends a command with one line for the user, no stack trace, and a failing exit status. */
public final class CommandFailure extends RuntimeException {
  public CommandFailure(String message) {
    super(message);
  }

  public CommandFailure(String message, Throwable cause) {
    super(message, cause);
  }
}
