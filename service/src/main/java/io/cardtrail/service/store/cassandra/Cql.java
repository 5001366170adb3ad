package io.cardtrail.service.store.cassandra;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BoundStatementBuilder;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import io.cardtrail.service.store.Patience;
import io.cardtrail.service.store.Store;
import io.cardtrail.service.store.StoreFailure;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs statements at one consistency level, and waits for as long as the caller's patience. */
record Cql(CqlSession session, ConsistencyLevel consistency, Patience patience) {

  /**
   * The driver profile of statements that move many rows, and are not soon tried on a second node.
   */
  static final String BULK = "bulk";

  private static final int MAX_IN_FLIGHT = 32;
  private static final long POLL_MILLIS = 10;

  /**
   * Cassandra reports a missing table, a full disk and a forbidden consistency level with the same
   * error code. Those are no fault of one write, and can mend.
   */
  private static final Pattern VALUES_AT_FAULT =
      Pattern.compile(
          "too large|too long|longer than|(?<!disk usage )exceeds|oversized|may not be empty",
          Pattern.CASE_INSENSITIVE);

  /** The profile for work on this many rows; null is the default one. */
  static @Nullable String profileFor(int rows) {
    return rows >= Store.BULK_ROWS ? BULK : null;
  }

  BoundStatementBuilder bind(PreparedStatement statement, Object... values) {
    return statement.boundStatementBuilder(values).setConsistencyLevel(consistency);
  }

  /** Paging is off, so this is the whole result: every query bounds itself. */
  List<Row> run(Statement<?> statement) {
    List<Row> rows = new ArrayList<>();
    collect(start(statement), rows);
    return rows;
  }

  List<Row> runAll(List<? extends Statement<?>> statements) {
    List<Row> rows = new ArrayList<>();
    Deque<CompletableFuture<AsyncResultSet>> inFlight = new ArrayDeque<>();
    for (Statement<?> statement : statements) {
      if (inFlight.size() == MAX_IN_FLIGHT) {
        collect(inFlight.removeFirst(), rows);
      }
      inFlight.addLast(start(statement));
    }
    inFlight.forEach(answer -> collect(answer, rows));
    return rows;
  }

  private CompletableFuture<AsyncResultSet> start(Statement<?> statement) {
    checkPatience();
    return session.executeAsync(statement).toCompletableFuture();
  }

  private void collect(CompletableFuture<AsyncResultSet> answer, List<Row> rows) {
    AsyncResultSet result = await(answer);
    result.currentPage().forEach(rows::add);
    while (result.hasMorePages()) {
      result = await(result.fetchNextPage().toCompletableFuture());
      result.currentPage().forEach(rows::add);
    }
  }

  private AsyncResultSet await(CompletableFuture<AsyncResultSet> answer) {
    while (true) {
      try {
        return answer.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException e) {
        checkPatience();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new StoreFailure.Unavailable("interrupted", e);
      } catch (ExecutionException e) {
        throw failure(Objects.requireNonNullElse(e.getCause(), e));
      }
    }
  }

  private void checkPatience() {
    if (!patience.keepWaiting()) {
      throw new StoreFailure.Unavailable("stopped waiting");
    }
  }

  static StoreFailure failure(Throwable cause) {
    String message = String.valueOf(cause.getMessage());
    return cause instanceof InvalidQueryException && VALUES_AT_FAULT.matcher(message).find()
        ? new StoreFailure.Rejected(message)
        : new StoreFailure.Unavailable(message, cause);
  }
}
