package io.cardtrail.service.ingest;

import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Version;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** For some ids, the version that counts among all that have been seen. */
final class KnownVersions {
  private final Map<CardId, Version> winners = new HashMap<>();

  void add(CardId key, Version version) {
    winners.merge(key, version, (a, b) -> Version.PRECEDENCE.compare(a, b) <= 0 ? a : b);
  }

  void addRows(List<Recorded> rows) {
    rows.forEach(row -> add(row.transaction().key(), row.version()));
  }

  void addAll(Map<CardId, List<Version>> versions) {
    versions.forEach((key, ofKey) -> ofKey.forEach(version -> add(key, version)));
  }

  @Nullable Version winner(CardId key) {
    return winners.get(key);
  }
}
