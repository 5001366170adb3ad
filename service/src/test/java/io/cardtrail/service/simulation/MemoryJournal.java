package io.cardtrail.service.simulation;

import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.DeadLetter;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Refusal;
import io.cardtrail.service.journal.Backlog;
import io.cardtrail.service.journal.Entry;
import io.cardtrail.service.journal.Journal;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A journal without the disk syncs, for one thread at a time. Each entry weighs one byte. */
class MemoryJournal implements Journal {
  static final int ROOMY = 100_000;

  private final TreeMap<Long, Entry> entries = new TreeMap<>();
  private final Map<Long, Long> acceptedAt = new HashMap<>();
  private final TreeSet<Long> queued = new TreeSet<>();
  private final TreeSet<Long> claimed = new TreeSet<>();
  private final TreeMap<Long, DeadLetter> deadLetters = new TreeMap<>();
  private final Map<String, String> notes = new HashMap<>();
  private final int capacity;
  private final InstantSource clock;
  private final Runnable step;
  private long lastSequence;
  private long lastDeadLetter;
  private boolean refusing;

  MemoryJournal(int capacity, InstantSource clock, Runnable step) {
    this.capacity = capacity;
    this.clock = clock;
    this.step = step;
  }

  boolean canFill() {
    return capacity < ROOMY;
  }

  @Override
  public Claim append(List<Recorded> rows, boolean isQueued) {
    step.run();
    refusing = entries.size() + rows.size() > capacity;
    if (refusing) {
      throw new Refusal(Refusal.Reason.QUEUE_FULL, "full");
    }
    long first = lastSequence + 1;
    List<Entry> added = new ArrayList<>();
    for (Recorded row : rows) {
      Entry entry = new Entry(++lastSequence, row);
      added.add(entry);
      entries.put(lastSequence, entry);
      acceptedAt.put(lastSequence, clock.millis());
    }
    setQueued(added, isQueued);
    claimed.add(first);
    return new Claim() {
      @Override
      public List<Entry> entries() {
        return added;
      }

      @Override
      public void close() {
        claimed.remove(first);
      }
    };
  }

  @Override
  public List<Recorded> ofCard(String card, long afterSequence, long from, long to) {
    step.run();
    return entries.tailMap(afterSequence, false).values().stream()
        .map(Entry::row)
        .filter(row -> row.transaction().card().equals(card))
        .filter(
            row -> from <= row.transaction().occurredAt() && row.transaction().occurredAt() <= to)
        .toList();
  }

  @Override
  public List<Recorded> ofIds(Collection<CardId> keys) {
    step.run();
    return entries.values().stream()
        .map(Entry::row)
        .filter(row -> keys.contains(row.transaction().key()))
        .toList();
  }

  @Override
  public List<Entry> oldest(long afterSequence, int limit) {
    return between(afterSequence, unclaimedThrough()).limit(limit).toList();
  }

  @Override
  public List<Entry> oldestQueued(int limit) {
    return queued.stream().map(entries::get).limit(limit).toList();
  }

  @Override
  public void setQueued(List<Entry> changed, boolean isQueued) {
    for (Entry entry : changed) {
      if (isQueued && entries.containsKey(entry.sequence())) {
        queued.add(entry.sequence());
      } else {
        queued.remove(entry.sequence());
      }
    }
  }

  @Override
  public void remove(List<Entry> gone) {
    step.run();
    gone.forEach(entry -> entries.remove(entry.sequence()));
    setQueued(gone, false);
    refusing = false;
  }

  @Override
  public void bury(Entry entry, String reason) {
    remove(List.of(entry));
    lastDeadLetter++;
    deadLetters.put(
        lastDeadLetter, new DeadLetter(lastDeadLetter, entry.row(), reason, clock.millis()));
  }

  @Override
  public List<DeadLetter> deadLetters(long afterNumber, int limit) {
    return deadLetters.tailMap(afterNumber, false).values().stream().limit(limit).toList();
  }

  @Override
  public boolean retry(long number) {
    if (deadLetters.containsKey(number)) {
      append(List.of(deadLetters.get(number).transaction()), true).close();
    }
    return discard(number);
  }

  @Override
  public boolean discard(long number) {
    return deadLetters.remove(number) != null;
  }

  @Override
  public Backlog backlog() {
    return new Backlog(
        lastSequence,
        entries.isEmpty()
            ? unclaimedThrough()
            : Math.min(unclaimedThrough(), entries.firstKey() - 1),
        entries.size(),
        entries.isEmpty() ? Long.MAX_VALUE : acceptedAt.get(entries.firstKey()),
        queued.size(),
        queued.isEmpty() ? Long.MAX_VALUE : acceptedAt.get(queued.first()),
        deadLetters.size(),
        entries.size(),
        capacity,
        refusing);
  }

  @Override
  public Optional<String> note(String name) {
    return Optional.ofNullable(notes.get(name));
  }

  @Override
  public void setNote(String name, String value) {
    notes.put(name, value);
  }

  /** Forgets what a restart forgets. The journal can then be used again. */
  @Override
  public void close() {
    claimed.clear();
    lastSequence = entries.isEmpty() ? 0 : entries.lastKey();
  }

  private Stream<Entry> between(long after, long through) {
    return entries.values().stream()
        .filter(entry -> after < entry.sequence() && entry.sequence() <= through);
  }

  private long unclaimedThrough() {
    return claimed.isEmpty() ? lastSequence : claimed.first() - 1;
  }
}
