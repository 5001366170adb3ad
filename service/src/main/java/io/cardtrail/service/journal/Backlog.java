package io.cardtrail.service.journal;

/**
 * What the journal holds. Times are milliseconds since the epoch.
 *
 * @param lastSequence the latest that was given out
 * @param clearedThrough no entry up to this sequence is left, or on its way in
 * @param oldestAt when the oldest entry was accepted; {@link Long#MAX_VALUE} if there is none
 * @param queued entries that no datacenter has
 * @param oldestQueuedAt as {@code oldestAt}, among those
 * @param refusing whether the latest append found no room
 */
public record Backlog(
    long lastSequence,
    long clearedThrough,
    long entries,
    long oldestAt,
    long queued,
    long oldestQueuedAt,
    long deadLetters,
    long bytes,
    long maxBytes,
    boolean refusing) {}
