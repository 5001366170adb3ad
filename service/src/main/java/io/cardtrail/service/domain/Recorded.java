package io.cardtrail.service.domain;

/**
 * One accepted version of a transaction.
 *
 * @param recordedAt when a service first accepted it, in milliseconds since the epoch
 * @param fingerprint a hash of the content, which tells two versions of one id apart
 */
public record Recorded(Transaction transaction, long recordedAt, long fingerprint) {

  public Recorded withRecordedAt(long millis) {
    return millis == recordedAt ? this : new Recorded(transaction, millis, fingerprint);
  }

  public Version version() {
    return new Version(fingerprint, transaction.occurredAt(), recordedAt);
  }
}
