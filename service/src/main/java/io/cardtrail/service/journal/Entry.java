package io.cardtrail.service.journal;

import io.cardtrail.service.domain.Recorded;

/**
 * One accepted write in the journal.
 *
 * @param sequence grows with each entry; a later run may use it again
 */
public record Entry(long sequence, Recorded row) {}
