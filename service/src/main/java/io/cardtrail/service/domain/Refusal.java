package io.cardtrail.service.domain;

/** A sound request that cannot be answered. Its message is for the client. */
public final class Refusal extends RuntimeException {

  /** Why, as far as a client can act on it. */
  public enum Reason {
    /** No datacenter can answer. Worth a retry. */
    UNAVAILABLE,
    /** Too much is going on at once. Worth a retry. */
    OVERLOADED,
    /** The journal has no room. Worth a retry. */
    QUEUE_FULL,
    /** An operator is retiring this instance. Worth a retry elsewhere. */
    DRAINING,
    DEADLINE_PASSED,
    /** The answer would pass a stated size limit. */
    ANSWER_TOO_LARGE,
    /** An operator's order names something unknown, or is unsafe in the present state. */
    NOT_POSSIBLE
  }

  private final Reason reason;

  public Refusal(Reason reason, String message) {
    super(message, null, false, false);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}
