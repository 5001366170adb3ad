package io.cardtrail.service.ingest;

import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Conflict;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Version;
import io.cardtrail.service.failover.Route;
import io.cardtrail.service.history.HotTier;
import io.cardtrail.service.journal.Journal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds transactions by their id: the version that counts, and those that were set aside. */
public final class Versions {
  private final Journal journal;
  private final HotTier hot;

  public Versions(Journal journal, HotTier hot) {
    this.journal = journal;
    this.hot = hot;
  }

  public Optional<Recorded> lookup(Route route, CardId key) {
    // The journal goes first: an entry may leave it once Cassandra has it.
    List<Recorded> pending = journal.ofIds(List.of(key));
    List<Version> versions =
        new ArrayList<>(route.store().versions(List.of(key)).getOrDefault(key, List.of()));
    pending.forEach(row -> versions.add(row.version()));
    versions.sort(Version.PRECEDENCE);
    // An id from the other datacenter can arrive before its row.
    for (Version version : versions) {
      Optional<Recorded> found =
          pending.stream()
              .filter(row -> row.fingerprint() == version.fingerprint())
              .findAny()
              .or(() -> hot.row(key, version))
              .or(() -> route.store().row(key, version));
      if (found.isPresent()) {
        return found.map(row -> row.withRecordedAt(version.recordedAt()));
      }
    }
    return Optional.empty();
  }

  /**
   * Fewer than {@code limit} only if no more follow, though some are listed before their rows
   * arrive.
   */
  public List<Conflict> conflicts(Route route, @Nullable CardId after, int limit) {
    List<Conflict> conflicts = new ArrayList<>();
    CardId last = after;
    while (conflicts.size() < limit) {
      List<CardId> keys = route.store().openConflicts(last, limit - conflicts.size());
      if (keys.isEmpty()) {
        break;
      }
      Map<CardId, List<Version>> versions = route.store().versions(keys);
      for (CardId key : keys) {
        List<Recorded> rows = rowsOf(route, key, versions.getOrDefault(key, List.of()));
        if (rows.size() > 1) {
          conflicts.add(
              new Conflict(key.card(), key.id(), rows.get(0), rows.subList(1, rows.size())));
        }
        last = key;
      }
    }
    return conflicts;
  }

  /** The rows of those versions that have arrived, the one that counts first. */
  static List<Recorded> rowsOf(Route route, CardId key, List<Version> versions) {
    return versions.stream()
        .sorted(Version.PRECEDENCE)
        .flatMap(
            version ->
                route.store().row(key, version).stream()
                    .map(row -> row.withRecordedAt(version.recordedAt())))
        .toList();
  }
}
