package io.cardtrail.ops.drill;

/**
 * One request and its outcome. Times are nanoseconds since the drill began.
 *
 * @param region the datacenter whose service was asked
 * @param dueNanos when the schedule wanted it sent; latency counts from here
 * @param status 0 when no answer came
 * @param datacenter the one that answered, or empty
 * @param failure what went wrong, or empty when the answer is one that a client can work with
 */
record Exchange(
    Kind kind,
    String region,
    long dueNanos,
    long sentNanos,
    long endedNanos,
    int status,
    String datacenter,
    String mode,
    String failure) {

  enum Kind {
    WRITE,
    BATCH,
    SLICE,
    LOOKUP;

    boolean isRead() {
      return this == SLICE || this == LOOKUP;
    }
  }

  boolean failed() {
    return !failure.isEmpty();
  }

  long latencyNanos() {
    return endedNanos - dueNanos;
  }
}
