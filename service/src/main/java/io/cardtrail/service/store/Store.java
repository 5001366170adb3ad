package io.cardtrail.service.store;

import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Order;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Version;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What one datacenter can do, at one {@link Reach}. Methods block and throw {@link StoreFailure}.
 * Every write is idempotent, and none is atomic: its parts may show in any order.
 */
public interface Store {
  /**
   * Work on this many rows or more is bulk: it is given more time, and requests do not share it.
   */
  int BULK_ROWS = 100;

  /** This datacenter's own marker, whatever the reach. It has none after losing its data. */
  Optional<UUID> marker();

  /** Writes to the record. For each version, the earliest {@code recordedAt} stands. */
  void writeRows(List<Recorded> rows);

  /** The rows that count in a range, in its order. */
  RowRange.Rows rows(RowRange range);

  /**
   * The rows that count, newest first, of each of these days that has fewer than {@code limitEach}
   * rows. Longer days are left out.
   */
  Map<Integer, List<Recorded>> shortDays(String card, List<Integer> days, int limitEach);

  /** One version's row, whether it counts or not. */
  Optional<Recorded> row(CardId key, Version version);

  /**
   * Makes the rows of all versions but {@code kept} stop counting. The earliest kept one stands.
   */
  void keep(CardId key, List<Version> versions, Version kept);

  void writeIndex(List<IndexUpdate> updates);

  /** The versions of each id that has any. */
  Map<CardId, List<Version>> versions(Collection<CardId> keys);

  List<Head> heads(String card);

  /** The days with data from {@code first} to {@code last}, or as many as one answer holds. */
  DayList days(String card, int first, int last, Order order);

  /** Up to {@code limit} chunks, by day in the given order. Those of one day are adjacent. */
  List<Chunk> chunks(String card, int first, int last, Order order, int limit);

  void writeChunks(String card, List<Chunk> chunks);

  /** Lists a conflict. A greater number of versions reopens one that was acknowledged. */
  void listConflict(CardId key, int versions);

  List<CardId> openConflicts(@Nullable CardId after, int limit);

  /** Returns false when the conflict is not listed. */
  boolean acknowledgeConflict(CardId key);

  /** Writes all but {@code repairedThrough}. The greatest beat stands. */
  void report(InstanceReport report);

  List<InstanceReport> reports();

  /** Sets a setting unless it has a value, and returns the value that stands. */
  String agreeOn(String name, String proposal);
}
