package io.cardtrail.ops.export;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.google.common.base.Throwables;
import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.importer.ExportFormat.RowWriter;
import io.cardtrail.service.domain.Days;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.store.cassandra.RecordColumns;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;

/** Streams the rows that count from the record, holding a bounded number of pages. */
final class RecordReader implements Source {
  private static final int PAGE_ROWS = 1000;
  private static final int DAYS_IN_FLIGHT = 8;

  private final CqlSession session;
  private final String keyspace;
  private final ConsistencyLevel consistency;
  private final String record;

  RecordReader(CqlSession session, String keyspace, ConsistencyLevel consistency) {
    this.session = session;
    this.keyspace = keyspace;
    this.consistency = consistency;
    this.record = keyspace + ".transactions_by_card_day";
  }

  @Override
  public void copy(Selection selection, RowWriter out) throws IOException {
    String select = "SELECT " + RecordColumns.SELECTED + " FROM " + record;
    if (selection.isEverything()) {
      write(start(SimpleStatement.newInstance(select)), out);
      return;
    }
    PreparedStatement ofDay =
        session.prepare(
            select
                + " WHERE card = ? AND day = ? AND occurred_at >= ? AND occurred_at < ?"
                + " ORDER BY occurred_at ASC");
    Instant from = Instant.ofEpochMilli(selection.from());
    Instant to = Instant.ofEpochMilli(selection.to());
    Deque<CompletionStage<AsyncResultSet>> inFlight = new ArrayDeque<>();
    for (Row key : session.execute(configured(cardDays(selection)))) {
      LocalDate day = requireNonNull(key.getLocalDate("day"));
      if (selection.touches((int) day.toEpochDay())) {
        if (inFlight.size() == DAYS_IN_FLIGHT) {
          write(inFlight.removeFirst(), out);
        }
        inFlight.addLast(start(ofDay.bind(requireNonNull(key.getString("card")), day, from, to)));
      }
    }
    for (CompletionStage<AsyncResultSet> day : inFlight) {
      write(day, out);
    }
  }

  private SimpleStatement cardDays(Selection selection) {
    String card = selection.card();
    if (card == null) {
      // Filtering in Cassandra could search past its timeout for one page of a narrow range.
      return SimpleStatement.newInstance("SELECT DISTINCT card, day FROM " + record);
    }
    return SimpleStatement.newInstance(
        "SELECT card, day FROM "
            + keyspace
            + ".card_days WHERE card = ? AND day >= ? AND day <= ? GROUP BY day ORDER BY day ASC",
        card,
        LocalDate.ofEpochDay(Days.of(selection.from())),
        LocalDate.ofEpochDay(Days.of(selection.to())));
  }

  private Statement<?> configured(Statement<?> query) {
    return query.setConsistencyLevel(consistency).setPageSize(PAGE_ROWS);
  }

  private CompletionStage<AsyncResultSet> start(Statement<?> query) {
    return session.executeAsync(configured(query));
  }

  private static void write(CompletionStage<AsyncResultSet> first, RowWriter out)
      throws IOException {
    CompletionStage<AsyncResultSet> next = first;
    while (next != null) {
      AsyncResultSet page = await(next);
      next = page.hasMorePages() ? page.fetchNextPage() : null;
      for (Row row : page.currentPage()) {
        if (RecordColumns.counts(row)) {
          out.write(read(row));
        }
      }
    }
  }

  private static Recorded read(Row row) {
    try {
      return RecordColumns.read(row);
    } catch (RuntimeException e) {
      throw new CommandFailure(
          "the export is incomplete: id %s of card %s cannot be read. Run `cardtrail audit`."
              .formatted(row.getString("id"), row.getString("card")),
          e);
    }
  }

  private static AsyncResultSet await(CompletionStage<AsyncResultSet> page) {
    try {
      return page.toCompletableFuture().join();
    } catch (CompletionException e) {
      Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
      throw e;
    }
  }
}
