package io.cardtrail.ops.audit;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.ResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterators;
import com.google.common.collect.ListMultimap;
import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Version;
import io.cardtrail.service.store.Chunk;
import io.cardtrail.service.store.Head;
import io.cardtrail.service.store.Stamps;
import io.cardtrail.service.store.cassandra.BlockTable;
import io.cardtrail.service.store.cassandra.RecordColumns;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The tables as one datacenter has them. Unlike the service's store it pages, and shows what the
 * store would skip or fail on: rows that do not count, and absent cells.
 */
record Replica(
    String name,
    CqlSession session,
    String keyspace,
    ConsistencyLevel consistency,
    Map<String, PreparedStatement> prepared) {

  private static final int PAGE_ROWS = 1000;
  private static final int PAGE_CHUNKS = 40;
  private static final String ROWS =
      "SELECT " + RecordColumns.SELECTED + " FROM $.transactions_by_card_day WHERE card = ? AND ";
  private static final String IDS =
      "SELECT id, fingerprint, occurred_at, recorded_at FROM $.transaction_ids WHERE card = ?";

  /** A partition of the record. */
  record CardDay(String card, int day) {
    static CardDay of(Row row) {
      return new CardDay(TokenScan.card(row), Replica.day(row));
    }
  }

  Replica(String name, CqlSession session, String keyspace) {
    this(name, session, keyspace, ConsistencyLevel.LOCAL_QUORUM, new ConcurrentHashMap<>());
  }

  /** Both datacenters' quorums merged. Reading so also mends whichever lacks something. */
  Replica withTheOther() {
    return new Replica(name, session, keyspace, ConsistencyLevel.EACH_QUORUM, prepared);
  }

  static int era(int day) {
    return day / BlockTable.ERA_DAYS;
  }

  /** Oldest day first. A conflict's mark that has no row yet is left out. */
  Lookahead<StoredRow> rows(String card, List<Integer> days) {
    Iterator<Row> all = run(ROWS + "day IN ?", card, dates(days)).iterator();
    return new Lookahead<>(
        Iterators.transform(Iterators.filter(all, Replica::isRow), StoredRow::of));
  }

  Optional<StoredRow> row(String card, String id, Version version) {
    Row row =
        run(
                ROWS + "day = ? AND occurred_at = ? AND id = ? AND fingerprint = ?",
                card,
                LocalDate.ofEpochDay(version.day()),
                Instant.ofEpochMilli(version.occurredAt()),
                id,
                version.fingerprint())
            .one();
    return Optional.ofNullable(row).filter(Replica::isRow).map(StoredRow::of);
  }

  private static boolean isRow(Row row) {
    return RecordColumns.isWritten(row) || row.isNull("kept_fingerprint");
  }

  /** All of a card's ids. The versions of one id are adjacent. */
  Lookahead<IdVersion> ids(String card) {
    return new Lookahead<>(run(IDS, card).map(Replica::idVersion).iterator());
  }

  ListMultimap<String, Version> versions(String card, List<StoredRow> rows) {
    ListMultimap<String, Version> found = ArrayListMultimap.create();
    run(IDS + " AND id IN ?", card, rows.stream().map(StoredRow::id).toList())
        .map(Replica::idVersion)
        .forEach(entry -> found.put(entry.id(), entry.version()));
    return found;
  }

  Map<Integer, Stamps> stamps(String card) {
    Map<Integer, Stamps> byDay = new HashMap<>();
    for (Row row : run("SELECT day, writer, stamp FROM $.card_days WHERE card = ?", card)) {
      Stamps others = byDay.getOrDefault(day(row), Stamps.NONE);
      byDay.put(day(row), others.with(text(row, "writer"), row.getLong("stamp")));
    }
    return byDay;
  }

  List<CardDay> unstamped(List<CardDay> partitions) {
    Set<CardDay> stamped = new HashSet<>();
    run(
            "SELECT card, day FROM $.card_days WHERE card IN ? AND day IN ?",
            partitions.stream().map(CardDay::card).distinct().toList(),
            dates(partitions.stream().map(CardDay::day).distinct().toList()))
        .forEach(row -> stamped.add(CardDay.of(row)));
    return partitions.stream().filter(partition -> !stamped.contains(partition)).toList();
  }

  /** A head that names no day has the day -1. */
  List<Head> heads(String card) {
    return run("SELECT writer, stamp, day FROM $.card_heads WHERE card = ?", card)
        .map(
            row ->
                new Head(
                    text(row, "writer"), row.getLong("stamp"), row.isNull("day") ? -1 : day(row)))
        .all();
  }

  /** The chunks of days that share an era, oldest day first. */
  Lookahead<Chunk> chunks(String card, List<Integer> days) {
    ResultSet found =
        run(
            PAGE_CHUNKS,
            "SELECT day, chunk, data FROM $.day_blocks WHERE card = ? AND era = ? AND day IN ?"
                + " ORDER BY day ASC",
            card,
            era(days.get(0)),
            dates(days));
    return new Lookahead<>(found.map(Replica::chunk).iterator());
  }

  /** How many versions an id is listed with as a conflict; 0 if it is not. */
  int listedVersions(String card, String id) {
    Row row =
        run("SELECT versions FROM $.conflicts WHERE shard = 0 AND card = ? AND id = ?", card, id)
            .one();
    return row == null ? 0 : row.getInt(0);
  }

  /** The cards of a token range that have an id with more versions than it is listed with. */
  Set<String> cardsWithUnlistedConflicts(int range) {
    Lookahead<CardId> versions =
        new Lookahead<>(
            TokenScan.select(session, "card, id", keyspace + ".transaction_ids", "card", range)
                .map(row -> new CardId(text(row, "card"), text(row, "id")))
                .iterator());
    Set<String> cards = new HashSet<>();
    while (versions.hasNext()) {
      CardId key = versions.peek();
      int count = versions.takeWhile(key::equals).size();
      if (count > 1 && count > listedVersions(key.card(), key.id())) {
        cards.add(key.card());
      }
    }
    return cards;
  }

  /** Runs a statement in which {@code $.} stands for the keyspace. */
  ResultSet run(String cql, Object... values) {
    return run(PAGE_ROWS, cql, values);
  }

  private ResultSet run(int pageRows, String cql, Object... values) {
    return session.execute(
        prepared
            .computeIfAbsent(cql, text -> session.prepare(text.replace("$.", keyspace + ".")))
            .bind(values)
            .setPageSize(pageRows)
            .setConsistencyLevel(consistency));
  }

  static IdVersion idVersion(Row row) {
    return new IdVersion(
        text(row, "id"),
        new Version(
            row.getLong("fingerprint"), millis(row, "occurred_at"), millis(row, "recorded_at")));
  }

  static int day(Row row) {
    return (int) requireNonNull(row.getLocalDate("day")).toEpochDay();
  }

  private static Chunk chunk(Row row) {
    ByteBuffer data = Objects.requireNonNullElse(row.getByteBuffer("data"), ByteBuffer.allocate(0));
    return new Chunk(day(row), row.getInt("chunk"), data);
  }

  private static String text(Row row, String column) {
    return requireNonNull(row.getString(column));
  }

  private static long millis(Row row, String column) {
    return Objects.requireNonNullElse(row.getInstant(column), Instant.EPOCH).toEpochMilli();
  }

  private static List<LocalDate> dates(List<Integer> days) {
    return days.stream().map(LocalDate::ofEpochDay).toList();
  }
}
