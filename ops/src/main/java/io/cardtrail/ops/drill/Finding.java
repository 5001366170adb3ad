package io.cardtrail.ops.drill;

/**
 * One broken promise.
 *
 * @param subject the transaction or request at fault; findings of one kind and subject count once
 */
record Finding(Kind kind, String subject, String evidence) {
  enum Kind {
    LOST,
    DUPLICATED,
    STALE_READ,
    /** Content that nobody sent, the wrong winner of a conflict, or a later {@code recordedAt}. */
    ALTERED,
    FAILED_REQUEST
  }
}
