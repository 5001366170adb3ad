package io.cardtrail.service.journal;

import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.DeadLetter;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Refusal;
import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.json.TransactionJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The journal in one SQLite file. */
public final class SqliteJournal implements Journal {
  private static final Logger LOG = LoggerFactory.getLogger(SqliteJournal.class);

  /** A read holds a card's entries in memory. Past this many it waits for the drain. */
  private static final int MAX_ROWS_OF_CARD = 100_000;

  private static final String SELECT = "SELECT sequence, fingerprint, json FROM entries ";
  private static final String DELETE_DEAD_LETTER =
      "DELETE FROM dead_letters WHERE number = ? RETURNING length(json)";

  private final JournalFile file;
  private final InstantSource clock;
  private final long maxBytes;
  private final Tally tally = new Tally();
  private final AtomicLong queued = new AtomicLong();
  private final NavigableSet<Long> firstOfOpenClaims = new TreeSet<>();
  private long lastSequence;
  private volatile boolean refusing;

  /** Opens or creates the journal. It takes at most half of the room that its disk has. */
  public SqliteJournal(Path directory, long maxBytes, InstantSource clock) throws IOException {
    this.file = new JournalFile(directory);
    this.clock = clock;
    this.maxBytes = Math.min(maxBytes, file.roomBytes() / 2);
    this.lastSequence = number("SELECT coalesce(max(sequence), 0) FROM entries");
    queued.set(number("SELECT count(*) FROM entries WHERE queued = 1"));
    file.read(
        database ->
            database.query(
                "SELECT card, length(json) FROM entries",
                row -> {
                  tally.add(item(row));
                  return true;
                }));
    file.read(database -> lengths(database, "SELECT length(json) FROM dead_letters"))
        .forEach(tally::addDeadLetter);
  }

  @Override
  public Claim append(List<Recorded> rows, boolean isQueued) {
    return append(rows, isQueued, maxBytes, database -> {});
  }

  private Claim append(
      List<Recorded> rows, boolean isQueued, long limitBytes, Consumer<Database> alongside) {
    List<byte[]> jsons = rows.stream().map(TransactionJson::bytes).toList();
    List<Tally.Item> items = new ArrayList<>(rows.size());
    for (int at = 0; at < rows.size(); at++) {
      items.add(new Tally.Item(rows.get(at).transaction().card(), jsons.get(at).length));
    }
    items.forEach(tally::add);
    Claim claim = claim(rows);
    boolean written = false;
    try {
      if (tally.bytes() > limitBytes) {
        throw noRoom("The queue is full of writes that no datacenter has taken.");
      }
      long now = clock.millis();
      file.write(
          database -> {
            for (int at = 0; at < rows.size(); at++) {
              Entry entry = claim.entries().get(at);
              Transaction row = entry.row().transaction();
              database.update(
                  "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                  entry.sequence(),
                  entry.row().fingerprint(),
                  jsons.get(at),
                  row.card(),
                  row.id(),
                  row.occurredAt(),
                  now,
                  isQueued);
            }
            alongside.accept(database);
          });
      written = true;
      queued.addAndGet(isQueued ? rows.size() : 0);
      return claim;
    } catch (UncheckedIOException e) {
      if (!refusing) {
        LOG.error("The journal cannot be written: {}", e.getMessage());
      }
      throw noRoom("The queue's disk is full or failing.");
    } finally {
      refusing = !written;
      if (!written) {
        items.forEach(tally::remove);
        claim.close();
      }
    }
  }

  private static Refusal noRoom(String detail) {
    return new Refusal(Refusal.Reason.QUEUE_FULL, detail);
  }

  private synchronized Claim claim(List<Recorded> rows) {
    long first = lastSequence + 1;
    List<Entry> entries = new ArrayList<>(rows.size());
    for (Recorded row : rows) {
      entries.add(new Entry(++lastSequence, row));
    }
    firstOfOpenClaims.add(first);
    return new Claim() {
      @Override
      public List<Entry> entries() {
        return entries;
      }

      @Override
      public void close() {
        synchronized (SqliteJournal.this) {
          firstOfOpenClaims.remove(first);
        }
      }
    };
  }

  private synchronized long unclaimedThrough() {
    return firstOfOpenClaims.isEmpty() ? lastSequence : firstOfOpenClaims.first() - 1;
  }

  private synchronized long lastSequence() {
    return lastSequence;
  }

  @Override
  public List<Recorded> ofCard(String card, long afterSequence, long from, long to) {
    if (!tally.mayHold(card)) {
      return List.of();
    }
    String sql =
        SELECT + "WHERE card = ? AND +sequence > ? AND occurred_at BETWEEN ? AND ? LIMIT ?";
    List<Recorded> rows =
        file.read(
            database ->
                database.query(
                    sql, SqliteJournal::row, card, afterSequence, from, to, MAX_ROWS_OF_CARD + 1));
    if (rows.size() > MAX_ROWS_OF_CARD) {
      throw new Refusal(
          Refusal.Reason.OVERLOADED, "Over 100,000 writes of this card are still being stored.");
    }
    return rows;
  }

  @Override
  public List<Recorded> ofIds(Collection<CardId> keys) {
    List<Recorded> rows = new ArrayList<>();
    String sql = SELECT + "WHERE card = ? AND id = ?";
    for (CardId key : keys) {
      if (tally.mayHold(key.card())) {
        rows.addAll(
            file.read(database -> database.query(sql, SqliteJournal::row, key.card(), key.id())));
      }
    }
    return rows;
  }

  @Override
  public List<Entry> oldest(long afterSequence, int limit) {
    return entries(
        "WHERE sequence > ? AND sequence <= ?", afterSequence, unclaimedThrough(), limit);
  }

  @Override
  public List<Entry> oldestQueued(int limit) {
    return queued.get() == 0 ? List.of() : entries("WHERE queued = 1", limit);
  }

  private List<Entry> entries(String condition, Object... values) {
    String sql = SELECT + condition + " ORDER BY sequence LIMIT ?";
    return file.read(
        database -> database.query(sql, row -> new Entry(row.getLong(1), row(row)), values));
  }

  @Override
  public void setQueued(List<Entry> entries, boolean isQueued) {
    AtomicInteger changed = new AtomicInteger();
    String sql = "UPDATE entries SET queued = ?1 WHERE sequence = ?2 AND queued <> ?1";
    file.write(
        database ->
            entries.forEach(
                entry -> changed.addAndGet(database.update(sql, isQueued, entry.sequence()))));
    queued.addAndGet(isQueued ? changed.get() : -changed.get());
  }

  @Override
  public void remove(List<Entry> entries) {
    remove(entries, database -> {});
  }

  private void remove(List<Entry> entries, Consumer<Database> first) {
    List<Tally.Item> removed = new ArrayList<>(entries.size());
    AtomicInteger wereQueued = new AtomicInteger();
    Database.RowReader<Tally.Item> count =
        row -> {
          wereQueued.addAndGet(row.getInt(3));
          return item(row);
        };
    String sql =
        "DELETE FROM entries WHERE sequence BETWEEN ? AND ? RETURNING card, length(json), queued";
    file.write(
        database -> {
          first.accept(database);
          for (int start = 0, end = 1; start < entries.size(); start = end++) {
            while (end < entries.size()
                && entries.get(end).sequence() == entries.get(end - 1).sequence() + 1) {
              end++;
            }
            removed.addAll(
                database.query(
                    sql, count, entries.get(start).sequence(), entries.get(end - 1).sequence()));
          }
        });
    removed.forEach(tally::remove);
    queued.addAndGet(-wereQueued.get());
    refusing = false;
  }

  @Override
  public void bury(Entry entry, String reason) {
    String sql =
        "INSERT INTO dead_letters (fingerprint, json, reason, failed_at)"
            + " SELECT fingerprint, json, ?, ? FROM entries WHERE sequence = ?"
            + " RETURNING length(json)";
    List<Integer> buried = new ArrayList<>(1);
    remove(
        List.of(entry),
        database ->
            buried.addAll(lengths(database, sql, reason, clock.millis(), entry.sequence())));
    buried.forEach(tally::addDeadLetter);
  }

  @Override
  public List<DeadLetter> deadLetters(long afterNumber, int limit) {
    return file.read(
        database ->
            database.query(
                "SELECT * FROM dead_letters WHERE number > ? ORDER BY number LIMIT ?",
                row -> new DeadLetter(row.getLong(1), row(row), row.getString(4), row.getLong(5)),
                afterNumber,
                limit));
  }

  @Override
  public boolean retry(long number) {
    List<DeadLetter> found = deadLetters(number - 1, 1);
    if (found.isEmpty() || found.get(0).number() != number) {
      return false;
    }
    List<Integer> deleted = new ArrayList<>(1);
    // It brings its own room, so a journal that is full of dead letters can be emptied.
    append(
            List.of(found.get(0).transaction()),
            true,
            Long.MAX_VALUE,
            database -> deleted.addAll(lengths(database, DELETE_DEAD_LETTER, number)))
        .close();
    deleted.forEach(tally::removeDeadLetter);
    return true;
  }

  @Override
  public boolean discard(long number) {
    List<Integer> deleted = new ArrayList<>(1);
    file.write(database -> deleted.addAll(lengths(database, DELETE_DEAD_LETTER, number)));
    deleted.forEach(tally::removeDeadLetter);
    refusing = false;
    return !deleted.isEmpty();
  }

  private static List<Integer> lengths(Database database, String sql, Object... values) {
    return database.query(sql, row -> row.getInt(1), values);
  }

  @Override
  public Backlog backlog() {
    // Taken first: an entry committed after the query below must not count as cleared.
    long unclaimed = unclaimedThrough();
    return new Backlog(
        lastSequence(),
        Math.min(unclaimed, number("SELECT sequence FROM entries ORDER BY sequence LIMIT 1") - 1),
        tally.entries(),
        number("SELECT accepted_at FROM entries ORDER BY sequence LIMIT 1"),
        Math.max(0, queued.get()),
        number("SELECT accepted_at FROM entries WHERE queued = 1 ORDER BY sequence LIMIT 1"),
        number("SELECT count(*) FROM dead_letters"),
        tally.bytes(),
        maxBytes,
        refusing);
  }

  /** The one number that a query gives, or {@link Long#MAX_VALUE} if it gives no row. */
  private long number(String sql) {
    List<Long> found = file.read(database -> database.query(sql, row -> row.getLong(1)));
    return found.isEmpty() ? Long.MAX_VALUE : found.get(0);
  }

  @Override
  public Optional<String> note(String name) {
    String sql = "SELECT value FROM notes WHERE name = ?";
    return file.read(database -> database.query(sql, row -> row.getString(1), name)).stream()
        .findFirst();
  }

  @Override
  public void setNote(String name, String value) {
    file.write(database -> database.update("REPLACE INTO notes VALUES (?, ?)", name, value));
  }

  @Override
  public void close() {
    file.close();
  }

  private static Recorded row(ResultSet row) throws SQLException {
    byte[] json = row.getBytes(3);
    return TransactionJson.read(json, 0, json.length, row.getLong(2));
  }

  private static Tally.Item item(ResultSet row) throws SQLException {
    return new Tally.Item(row.getString(1), row.getInt(2));
  }
}
