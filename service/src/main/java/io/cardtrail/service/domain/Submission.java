package io.cardtrail.service.domain;

import org.jspecify.annotations.Nullable;

/**
 * A transaction to store.
 *
 * @param recordedAt set only by an import that keeps an export's time; from 1970 to now
 */
public record Submission(Transaction transaction, @Nullable Long recordedAt) {

  public Submission(Transaction transaction) {
    this(transaction, null);
  }
}
