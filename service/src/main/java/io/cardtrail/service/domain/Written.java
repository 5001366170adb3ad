package io.cardtrail.service.domain;

import org.jspecify.annotations.Nullable;

/**
 * What became of one submission.
 *
 * @param stored the transaction as it stands; for {@code ID_REUSED}, the refused one
 * @param datacenter null when none was reached, and then the mode is {@code QUEUED}
 */
public record Written(Outcome outcome, Recorded stored, @Nullable String datacenter, Mode mode) {

  /** In HTTP: 201, 200, 202 and 422. */
  public enum Outcome {
    CREATED,
    REPLAYED,
    QUEUED,
    ID_REUSED
  }
}
