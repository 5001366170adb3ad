package io.cardtrail.ops.audit;

import com.google.common.hash.Hashing;
import io.cardtrail.service.domain.Version;

/** One version of an id, as both {@code transaction_ids} and the record describe it. */
record IdVersion(String id, Version version) {

  /** Sums of these compare two sets in any order, without holding either. */
  long digest() {
    return Hashing.murmur3_128()
        .newHasher()
        .putUnencodedChars(id)
        .putLong(version.fingerprint())
        .putLong(version.occurredAt())
        .putLong(version.recordedAt())
        .hash()
        .asLong();
  }
}
