package io.cardtrail.service.journal;

import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.DeadLetter;
import io.cardtrail.service.domain.Recorded;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * Accepted writes that are not yet known to be in every datacenter. A change is on disk when its
 * method returns. Safe for many threads.
 */
public interface Journal extends AutoCloseable {

  /** New entries. Until it is closed, {@link #oldest} gives neither them nor any later ones. */
  interface Claim extends AutoCloseable {
    List<Entry> entries();

    @Override
    void close();
  }

  /**
   * Adds entries.
   *
   * @param queued no datacenter has them, and the caller will not try to store them
   * @throws io.cardtrail.service.domain.Refusal when there is no room
   */
  Claim append(List<Recorded> rows, boolean queued);

  /**
   * The rows of a card in entries past {@code afterSequence}, with {@code from <= occurredAt <=
   * to}.
   */
  List<Recorded> ofCard(String card, long afterSequence, long from, long to);

  List<Recorded> ofIds(Collection<CardId> keys);

  /** Entries past {@code afterSequence}, in order and with none skipped. */
  List<Entry> oldest(long afterSequence, int limit);

  List<Entry> oldestQueued(int limit);

  void setQueued(List<Entry> entries, boolean queued);

  /** Entries that are already gone are passed over. */
  void remove(List<Entry> entries);

  /** Turns an entry into a dead letter. */
  void bury(Entry entry, String reason);

  List<DeadLetter> deadLetters(long afterNumber, int limit);

  /** Queues a dead letter again. Returns false when there is none. */
  boolean retry(long number);

  /** Returns false when there is no such dead letter. */
  boolean discard(long number);

  Backlog backlog();

  /** A small fact that must outlive the process. */
  Optional<String> note(String name);

  void setNote(String name, String value);

  @Override
  void close();
}
