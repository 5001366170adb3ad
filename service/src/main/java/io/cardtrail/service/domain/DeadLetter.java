package io.cardtrail.service.domain;

/**
 * A queued write that Cassandra will not take.
 *
 * @param number names it on this instance
 * @param failedAt milliseconds since the epoch
 */
public record DeadLetter(long number, Recorded transaction, String reason, long failedAt) {}
