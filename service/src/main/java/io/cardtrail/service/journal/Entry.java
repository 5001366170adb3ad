package io.cardtrail.service.journal;

import io.cardtrail.service.domain.Recorded;

/**
 * One accepted write in the journal.
 *
 * @param sequence grows with each entry, and is never used again
 */
public record Entry(long sequence, Recorded row) {}
