package io.cardtrail.service.journal;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Counts entries in memory, so that most reads never open the journal. An entry is counted before
 * it is committed and until after it is deleted, so the count never errs low.
 */
final class Tally {
  private static final int BUCKETS = 1 << 18;

  /** What an entry takes on disk beside its JSON: other columns, an index, and slack in pages. */
  private static final int OVERHEAD_BYTES = 200;

  /** What is counted of one entry. */
  record Item(String card, int jsonBytes) {}

  private final AtomicIntegerArray byCard = new AtomicIntegerArray(BUCKETS);
  private final AtomicLong entries = new AtomicLong();
  private final AtomicLong bytes = new AtomicLong();

  void add(Item item) {
    change(item, 1);
  }

  void remove(Item item) {
    change(item, -1);
  }

  /** Dead letters take up room, but are no entries. */
  void addDeadLetter(int jsonBytes) {
    bytes.addAndGet(jsonBytes + OVERHEAD_BYTES);
  }

  void removeDeadLetter(int jsonBytes) {
    bytes.addAndGet(-(jsonBytes + OVERHEAD_BYTES));
  }

  boolean mayHold(String card) {
    return byCard.get(bucket(card)) > 0;
  }

  long entries() {
    return entries.get();
  }

  long bytes() {
    return bytes.get();
  }

  private void change(Item item, int sign) {
    byCard.addAndGet(bucket(item.card()), sign);
    entries.addAndGet(sign);
    bytes.addAndGet((long) sign * (item.jsonBytes() + OVERHEAD_BYTES));
  }

  private static int bucket(String card) {
    return Math.floorMod(card.hashCode(), BUCKETS);
  }
}
