package io.cardtrail.service.domain;

import java.util.Comparator;

/** Enough of one version of an id to find its row and to rank it against the others. */
public record Version(long fingerprint, long occurredAt, long recordedAt) {

  /**
   * The first in this order counts. A tie goes to the greater unsigned fingerprint, which is also
   * how Cassandra settles two cells with one timestamp.
   */
  public static final Comparator<Version> PRECEDENCE =
      Comparator.comparingLong(Version::recordedAt)
          .thenComparing((a, b) -> Long.compareUnsigned(b.fingerprint, a.fingerprint));

  public int day() {
    return Days.of(occurredAt);
  }
}
