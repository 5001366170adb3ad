package io.cardtrail.ops.audit;

import static com.google.common.base.Preconditions.checkState;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Iterators;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Version;
import io.cardtrail.service.history.Block;
import io.cardtrail.service.store.Chunk;
import io.cardtrail.service.store.Head;
import io.cardtrail.service.store.Stamps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/**
 * One datacenter's copy of a card, with its tables held against each other. Rows and ids stream
 * past and leave one digest a day; only a day whose digests differ is looked at row by row.
 */
final class CardCopy {
  private static final int DAYS_PER_QUERY = 32;
  private static final int IDS_PER_QUERY = 500;

  private final Replica replica;
  private final String card;
  private final Findings findings;
  private final List<Head> heads;
  private final Map<Integer, Stamps> stamps;
  private final Map<Integer, Long> idDigests = new HashMap<>();
  private final Map<Integer, Long> rowDigests = new HashMap<>();
  private final Set<Integer> daysWithStrayIds = new HashSet<>();
  private long rowCount;

  /** Reads in the reverse of a write's order, so that whatever it sees is already backed. */
  CardCopy(Replica replica, String card) {
    this.replica = replica;
    this.card = card;
    this.findings = new Findings(replica.name(), card);
    this.heads = replica.heads(card);
    this.stamps = replica.stamps(card);
    readIds();
    checkHeads();
  }

  /** The days that the stamps or the ids know of. */
  Set<Integer> days() {
    Set<Integer> days = new HashSet<>(stamps.keySet());
    days.addAll(idDigests.keySet());
    return days;
  }

  List<Finding> findings() {
    return findings.list();
  }

  long rowCount() {
    return rowCount;
  }

  private void readIds() {
    Lookahead<IdVersion> ids = replica.ids(card);
    while (ids.hasNext()) {
      String id = ids.peek().id();
      List<Version> versions = new ArrayList<>(1);
      for (IdVersion entry : ids.takeWhile(next -> next.id().equals(id))) {
        versions.add(entry.version());
        idDigests.merge(entry.version().day(), entry.digest(), Long::sum);
      }
      if (versions.size() > 1) {
        checkConflict(id, versions);
      }
    }
  }

  private void checkConflict(String id, List<Version> versions) {
    versions.sort(Version.PRECEDENCE);
    List<StoredRow> rows =
        versions.stream().flatMap(version -> replica.row(card, id, version).stream()).toList();
    if (rows.size() < versions.size()) {
      return; // Reported as a missing row.
    }
    if (!rows.get(0).counts() || rows.stream().skip(1).anyMatch(StoredRow::counts)) {
      findings.ofId(Fault.CONFLICT_UNSETTLED, id, versions.get(0));
    } else if (replica.listedVersions(card, id) < versions.size()) {
      findings.ofId(Fault.CONFLICT_UNLISTED, id, versions.get(0));
    }
  }

  private void checkHeads() {
    for (Head head : heads) {
      if (isAhead(head, stamps)) {
        findings.ofStamp(Fault.HEAD_AHEAD, head.day(), head.stamp());
      }
    }
    // Any later head will do: a write that failed half-way is finished under another writer.
    long latestHead = heads.stream().mapToLong(Head::stamp).max().orElse(0);
    stamps.forEach(
        (day, ofDay) ->
            ofDay.byWriter().values().stream()
                .filter(stamp -> stamp > latestHead)
                .forEach(stamp -> findings.ofStamp(Fault.HEAD_BEHIND, day, stamp)));
  }

  static boolean isAhead(Head head, Map<Integer, Stamps> stamps) {
    return head.day() >= 0
        && !stamps.getOrDefault(head.day(), Stamps.NONE).covers(head.writer(), head.stamp());
  }

  /** Reads the record, and holds the ids, stamps and blocks against it. */
  void checkRecord(SortedSet<Integer> days) {
    for (List<Integer> era : days.stream().collect(groupingBy(Replica::era)).values()) {
      for (List<Integer> group : Lists.partition(era, DAYS_PER_QUERY)) {
        Lookahead<Chunk> chunks = replica.chunks(card, group);
        Lookahead<StoredRow> rows = replica.rows(card, group);
        group.forEach(day -> checkDay(day, rows, currentBlock(day, chunks)));
        checkState(!rows.hasNext() && !chunks.hasNext(), "Cassandra gave days out of order");
      }
    }
    if (!daysWithStrayIds.isEmpty()) {
      replica.ids(card).forEachRemaining(this::checkHasRow);
    }
  }

  private @Nullable Block currentBlock(int day, Lookahead<Chunk> chunks) {
    List<Chunk> ofDay = chunks.takeWhile(chunk -> chunk.day() == day);
    Block block = Block.open(card, ofDay).orElse(null);
    if (block == null && !ofDay.isEmpty()) {
      findings.ofDay(Fault.BLOCK_CORRUPT, day);
    }
    Stamps current = stamps.get(day);
    return block != null && current != null && block.stamps().covers(current) ? block : null;
  }

  private void checkDay(int day, Lookahead<StoredRow> rows, @Nullable Block block) {
    // Rows are held only for a block, so the size of a block bounds them.
    List<Recorded> counting = new ArrayList<>();
    long asIds = 0;
    boolean intact = true;
    while (rows.nextIs(next -> next.day() == day)) {
      StoredRow row = rows.next();
      long digest = row.key().digest();
      rowCount++;
      asIds += digest;
      rowDigests.merge(day, row.counts() ? digest : ~digest, Long::sum);
      if (!row.isIntact()) {
        intact = false;
        findings.ofId(Fault.ROW_CORRUPT, row.id(), row.version());
      } else if (!row.counts()) {
        checkSetAside(row);
      } else if (block != null) {
        counting.add(row.intact());
      }
    }
    if (rowDigests.containsKey(day) && !stamps.containsKey(day)) {
      findings.ofDay(Fault.STAMP_MISSING, day);
    }
    if (asIds != idDigests.getOrDefault(day, 0L)) {
      checkIdsOf(day);
    }
    if (block != null && intact && !block.holds(counting)) {
      // A write that came since the stamps were read looks the same, but soon outdates the block.
      long latest = block.stamps().byWriter().values().stream().reduce(0L, Math::max);
      findings.ofStamp(Fault.BLOCK_WRONG, day, latest);
    }
  }

  private void checkSetAside(StoredRow row) {
    if (replica.versions(card, List.of(row)).values().stream()
        .noneMatch(other -> Version.PRECEDENCE.compare(other, row.version()) < 0)) {
      findings.ofId(Fault.CONFLICT_UNSETTLED, row.id(), row.version());
    }
  }

  private void checkIdsOf(int day) {
    long matched = 0;
    Iterable<List<StoredRow>> pages =
        () -> Iterators.partition(replica.rows(card, List.of(day)), IDS_PER_QUERY);
    for (List<StoredRow> page : pages) {
      ListMultimap<String, Version> known = replica.versions(card, page);
      for (StoredRow row : page) {
        if (known.containsEntry(row.id(), row.version())) {
          matched += row.key().digest();
        } else {
          findings.ofId(Fault.ID_WRONG, row.id(), row.version());
        }
      }
    }
    if (matched != idDigests.getOrDefault(day, 0L)) {
      daysWithStrayIds.add(day);
    }
  }

  private void checkHasRow(IdVersion entry) {
    if (daysWithStrayIds.contains(entry.version().day())
        && replica.row(card, entry.id(), entry.version()).isEmpty()) {
      findings.ofId(Fault.ROW_MISSING, entry.id(), entry.version());
    }
  }

  /** Finds what the other copy has and this one lacks. Both have checked their record. */
  void checkAgainst(CardCopy other) {
    other.rowDigests.forEach(
        (day, digest) -> {
          if (!digest.equals(rowDigests.get(day))) {
            compareRows(other.replica, day);
          }
        });
    other.stamps.forEach(
        (day, theirs) ->
            theirs
                .byWriter()
                .forEach(
                    (writer, stamp) -> {
                      if (!stamps.getOrDefault(day, Stamps.NONE).covers(writer, stamp)) {
                        findings.ofStamp(Fault.STAMP_DIFFERS, day, stamp);
                      }
                    }));
    for (Head theirs : other.heads) {
      if (heads.stream()
          .noneMatch(own -> own.lane().equals(theirs.lane()) && own.stamp() >= theirs.stamp())) {
        findings.ofStamp(Fault.STAMP_DIFFERS, theirs.day(), theirs.stamp());
      }
    }
  }

  private void compareRows(Replica other, int day) {
    Lookahead<StoredRow> theirs = other.rows(card, List.of(day));
    Lookahead<StoredRow> own = replica.rows(card, List.of(day));
    while (theirs.hasNext()) {
      StoredRow row = theirs.next();
      while (own.nextIs(next -> StoredRow.CLUSTERING.compare(next, row) < 0)) {
        own.next();
      }
      if (!own.nextIs(next -> next.key().equals(row.key()) && next.counts() == row.counts())) {
        findings.ofId(Fault.ROW_DIFFERS, row.id(), row.version());
      }
    }
  }
}
