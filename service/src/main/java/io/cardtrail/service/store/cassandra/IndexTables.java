package io.cardtrail.service.store.cassandra;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Order;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Version;
import io.cardtrail.service.store.DayList;
import io.cardtrail.service.store.Head;
import io.cardtrail.service.store.IndexUpdate;
import io.cardtrail.service.store.StampedDay;
import io.cardtrail.service.store.Stamps;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * {@code transaction_ids}, {@code card_days} and {@code card_heads}. They share a partition key, so
 * a card's update of all three is one mutation.
 */
final class IndexTables {
  private static final int DAY_ROWS = 1024;

  /** One query looks each of its ids up in each of its cards. */
  private static final int PAIRS_PER_QUERY = 64;

  private static final Interner<String> WRITERS = Interners.newWeakInterner();

  private final PreparedStatement insertId;
  private final PreparedStatement stampDay;
  private final PreparedStatement stampHead;
  private final PreparedStatement ids;
  private final PreparedStatement heads;
  private final PreparedStatement newestDays;
  private final PreparedStatement oldestDays;

  IndexTables(Preparer cql) {
    insertId =
        cql.prepare(
            "UPDATE $.transaction_ids USING TIMESTAMP ? SET occurred_at = ?, recorded_at = ? WHERE card = ? AND id = ? AND fingerprint = ?");
    stampDay =
        cql.prepare(
            "UPDATE $.card_days USING TIMESTAMP ? SET stamp = ? WHERE card = ? AND writer = ? AND day = ?");
    stampHead =
        cql.prepare(
            "UPDATE $.card_heads USING TIMESTAMP ? SET stamp = ?, day = ? WHERE card = ? AND writer = ?");
    ids =
        cql.prepare(
            "SELECT card, id, fingerprint, occurred_at, recorded_at FROM $.transaction_ids WHERE card IN ? AND id IN ?");
    heads = cql.prepare("SELECT writer, stamp, day FROM $.card_heads WHERE card = ?");
    String days =
        "SELECT day, writer, stamp FROM $.card_days WHERE card = ? AND day >= ? AND day <= ?";
    newestDays = cql.prepare(days + " LIMIT ?");
    oldestDays = cql.prepare(days + " ORDER BY day ASC LIMIT ?");
  }

  void write(Cql cql, List<IndexUpdate> updates) {
    int rows = updates.stream().mapToInt(update -> Math.max(1, update.ids().size())).sum();
    Batches batches = new Batches(cql, Cql.profileFor(rows));
    for (IndexUpdate update : updates) {
      List<BoundStatement> statements = new ArrayList<>();
      for (Recorded row : update.ids()) {
        statements.add(
            cql.bind(
                    insertId,
                    RecordColumns.timestampFor(row.recordedAt()),
                    Instant.ofEpochMilli(row.transaction().occurredAt()),
                    Instant.ofEpochMilli(row.recordedAt()),
                    update.card(),
                    row.transaction().id(),
                    row.fingerprint())
                .build());
      }
      for (int day : update.days()) {
        statements.add(
            cql.bind(
                    stampDay,
                    update.stamp(),
                    update.stamp(),
                    update.card(),
                    update.writer(),
                    Columns.date(day))
                .build());
      }
      Head head = update.head();
      if (head != null) {
        statements.add(
            cql.bind(
                    stampHead,
                    head.stamp(),
                    head.stamp(),
                    Columns.date(head.day()),
                    update.card(),
                    head.lane())
                .build());
      }
      batches.addPartition(statements);
    }
    batches.run();
  }

  Map<CardId, List<Version>> versions(Cql cql, Collection<CardId> keys) {
    Set<CardId> wanted = new HashSet<>(keys);
    String profile = Cql.profileFor(wanted.size());
    List<BoundStatement> queries = new ArrayList<>();
    Set<String> cards = new LinkedHashSet<>();
    List<String> names = new ArrayList<>();
    for (CardId key : wanted.stream().sorted(Comparator.comparing(CardId::card)).toList()) {
      int cardCount = cards.size() + (cards.contains(key.card()) ? 0 : 1);
      if (cardCount * (names.size() + 1) > PAIRS_PER_QUERY) {
        queries.add(idQuery(cql, cards, names, profile));
        cards.clear();
        names.clear();
      }
      cards.add(key.card());
      names.add(key.id());
    }
    if (!names.isEmpty()) {
      queries.add(idQuery(cql, cards, names, profile));
    }
    Map<CardId, List<Version>> found = new HashMap<>();
    for (Row row : cql.runAll(queries)) {
      CardId key = new CardId(Columns.text(row, 0), Columns.text(row, 1));
      Version version = new Version(row.getLong(2), Columns.millis(row, 3), Columns.millis(row, 4));
      if (wanted.contains(key)) {
        List<Version> versions = found.computeIfAbsent(key, first -> new ArrayList<>(1));
        // A card that spans two queries can be asked for one id in both.
        if (versions.stream().noneMatch(seen -> seen.fingerprint() == version.fingerprint())) {
          versions.add(version);
        }
      }
    }
    return found;
  }

  private BoundStatement idQuery(
      Cql cql, Set<String> cards, List<String> names, @Nullable String profile) {
    return cql.bind(ids)
        .setList(0, List.copyOf(cards), String.class)
        .setList(1, names, String.class)
        .setRoutingKey(StandardCharsets.UTF_8.encode(cards.iterator().next()))
        .setExecutionProfileName(profile)
        .build();
  }

  List<Head> heads(Cql cql, String card) {
    List<Head> found = new ArrayList<>();
    for (Row row : cql.run(cql.bind(heads, card).build())) {
      // A head without a day was written after its days, and leaves nothing to check.
      found.add(
          new Head(Columns.text(row, 0), row.getLong(1), row.isNull(2) ? -1 : Columns.day(row, 2)));
    }
    return found;
  }

  DayList days(Cql cql, String card, int first, int last, Order order) {
    PreparedStatement query = order == Order.DESC ? newestDays : oldestDays;
    for (int limit = DAY_ROWS; ; limit *= 2) {
      List<Row> rows =
          cql.run(cql.bind(query, card, Columns.date(first), Columns.date(last), limit).build());
      List<StampedDay> days = group(rows);
      if (rows.size() < limit) {
        return new DayList(days, false);
      }
      // The last day may have more writers.
      if (days.size() > 1) {
        return new DayList(days.subList(0, days.size() - 1), true);
      }
    }
  }

  private static List<StampedDay> group(List<Row> rows) {
    List<StampedDay> days = new ArrayList<>();
    for (Row row : rows) {
      int day = Columns.day(row, 0);
      boolean sameDay = !days.isEmpty() && days.get(days.size() - 1).day() == day;
      Stamps stamps = sameDay ? days.remove(days.size() - 1).stamps() : Stamps.NONE;
      days.add(
          new StampedDay(day, stamps.with(WRITERS.intern(Columns.text(row, 1)), row.getLong(2))));
    }
    return days;
  }
}
