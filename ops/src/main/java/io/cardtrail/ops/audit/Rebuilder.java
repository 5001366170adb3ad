package io.cardtrail.ops.audit;

import com.google.common.collect.Iterators;
import com.google.common.collect.ListMultimap;
import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Version;
import io.cardtrail.service.store.Head;
import io.cardtrail.service.store.IndexUpdate;
import io.cardtrail.service.store.Stamps;
import io.cardtrail.service.store.Store;
import io.cardtrail.service.store.cassandra.RecordColumns;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.UUID;

/**
 * Rebuilds days from the record, in both datacenters. It is one more writer with one lane, and goes
 * in a writer's order: rows, ids, stamps, head. So services may run meanwhile, and their hot tiers
 * notice. Not thread-safe.
 */
final class Rebuilder {
  private static final int PAGE_ROWS = 500;

  /** Lifts an id over a wrong cell or a tombstone, and keeps the earliest acceptance on top. */
  private static final long OVERRIDE_MICROS = 1L << 62;

  private final List<Replica> replicas;
  private final Replica both;
  private final Store store;
  private final String writer;
  private long lastStamp;

  /** The store reaches every datacenter, through the first of the replicas. */
  Rebuilder(List<Replica> replicas, Store store) {
    this.replicas = replicas;
    this.both = replicas.get(0).withTheOther();
    this.store = store;
    // A name of its own for each run, so that two audits never share a lane.
    this.writer =
        Stamps.writer("audit-" + UUID.randomUUID().toString().substring(0, 8), both.name());
  }

  void rebuild(String card, Collection<Finding> findings) {
    SortedSet<Integer> days = new TreeSet<>();
    findings.stream()
        .filter(finding -> !finding.fault().harmsRecord() && finding.day() >= 0)
        .forEach(finding -> days.add(finding.day()));
    // Reading both datacenters at once could copy a corrupt row over its last good copy.
    days.removeIf(day -> !isIntact(card, day));
    SortedSet<Integer> changed = new TreeSet<>(days);
    Map<CardId, Integer> conflicts = new HashMap<>();
    for (int day : days) {
      Iterators.partition(both.rows(card, List.of(day)), PAGE_ROWS)
          .forEachRemaining(page -> rewrite(card, page, changed, conflicts));
    }
    for (Finding finding : findings) {
      if (finding.fault().harmsBlock() && days.contains(finding.day())) {
        both.run(
            "DELETE FROM $.day_blocks WHERE card = ? AND era = ? AND day = ?",
            card,
            Replica.era(finding.day()),
            LocalDate.ofEpochDay(finding.day()));
      }
    }
    restamp(card, changed);
    // Last, because a conflict that is listed passes for settled.
    conflicts.forEach(store::listConflict);
  }

  private boolean isIntact(String card, int day) {
    return replicas.stream()
        .allMatch(replica -> Iterators.all(replica.rows(card, List.of(day)), StoredRow::isIntact));
  }

  private void rewrite(
      String card, List<StoredRow> page, Set<Integer> changed, Map<CardId, Integer> conflicts) {
    List<Recorded> rows = page.stream().map(StoredRow::intact).toList();
    store.writeRows(rows);
    store.writeIndex(List.of(new IndexUpdate(card, rows, Set.of(), writer, 0, null)));
    ListMultimap<String, Version> known = both.versions(card, page);
    for (StoredRow row : page) {
      List<Version> versions = known.get(row.id());
      if (!versions.contains(row.version())) {
        overrideId(card, row);
        versions = both.versions(card, List.of(row)).get(row.id());
      }
      if (versions.size() > 1 || !row.counts()) {
        settle(new CardId(card, row.id()), versions, changed, conflicts);
      }
    }
  }

  private void overrideId(String card, StoredRow row) {
    Version version = row.version();
    both.run(
        "UPDATE $.transaction_ids USING TIMESTAMP ? SET occurred_at = ?, recorded_at = ?"
            + " WHERE card = ? AND id = ? AND fingerprint = ?",
        OVERRIDE_MICROS + RecordColumns.timestampFor(version.recordedAt()),
        Instant.ofEpochMilli(version.occurredAt()),
        Instant.ofEpochMilli(version.recordedAt()),
        card,
        row.id(),
        version.fingerprint());
  }

  private void settle(
      CardId key, List<Version> versions, Set<Integer> changed, Map<CardId, Integer> conflicts) {
    // A mark cannot be taken back, so none is made on the word of an id that its row denies.
    if (versions.isEmpty() || !versions.stream().allMatch(version -> isBacked(key, version))) {
      return;
    }
    store.keep(key, versions, Collections.min(versions, Version.PRECEDENCE));
    versions.forEach(version -> changed.add(version.day()));
    if (versions.size() > 1) {
      conflicts.put(key, versions.size());
    }
  }

  private boolean isBacked(CardId key, Version version) {
    return replicas.stream()
        .flatMap(replica -> replica.row(key.card(), key.id(), version).stream())
        .anyMatch(row -> row.isIntact() && row.version().equals(version));
  }

  private void restamp(String card, SortedSet<Integer> days) {
    // These two reads also copy the heads and stamps that only one datacenter has.
    List<Head> heads = both.heads(card);
    Map<Integer, Stamps> stamps = both.stamps(card);
    if (days.isEmpty()) {
      return;
    }
    long latest =
        stamps.values().stream()
            .flatMap(ofDay -> ofDay.byWriter().values().stream())
            .reduce(lastStamp, Math::max);
    lastStamp = Math.max(latest + 1, System.currentTimeMillis() * 1000);
    Head head = new Head(Head.lane(writer, "fix"), lastStamp, days.last());
    store.writeIndex(List.of(new IndexUpdate(card, List.of(), days, writer, lastStamp, null)));
    store.writeIndex(List.of(new IndexUpdate(card, List.of(), Set.of(), writer, lastStamp, head)));
    for (Head old : heads) {
      if (days.contains(old.day()) && CardCopy.isAhead(old, stamps)) {
        // The fresh stamp stands in for the lost one. The lane's next head names a day again.
        both.run(
            "DELETE day FROM $.card_heads USING TIMESTAMP ? WHERE card = ? AND writer = ?",
            old.stamp(),
            card,
            old.lane());
      }
    }
  }
}
