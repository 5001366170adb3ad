package io.cardtrail.ops.bench.stores;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.BatchableStatement;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.BoundStatementBuilder;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.google.common.collect.Lists;
import io.cardtrail.ops.bench.workloads.Ability;
import io.cardtrail.ops.bench.workloads.Workloads;
import io.cardtrail.schema.Coordinator;
import io.cardtrail.schema.Sessions;
import io.cardtrail.service.domain.Answer;
import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Days;
import io.cardtrail.service.domain.Deadline;
import io.cardtrail.service.domain.Order;
import io.cardtrail.service.domain.Page;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.SliceQuery;
import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.ledger.Ledger;
import java.io.Closeable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Cassandra as tutorials lay it out: a partition a card and day, and a query for each. */
final class TextbookStore implements Peer {
  private static final String TYPED_COLUMNS =
      "id text, occurred_at bigint, recorded_at bigint, amount bigint, currency text,"
          + " type text, status text, channel text, merchant_id text, country text,"
          + " latitude double, longitude double, card text, day int";

  @Override
  public String name() {
    return "textbook";
  }

  @Override
  public Set<Ability> abilities() {
    return EnumSet.complementOf(EnumSet.of(Ability.FEATURES));
  }

  @Override
  public Closeable start(Site site) throws InterruptedException {
    String create = "CREATE TABLE IF NOT EXISTS " + site.cassandra().keyspace() + ".";
    String levelled =
        "compaction = {'class': 'UnifiedCompactionStrategy', 'scaling_parameters': 'L10'}";
    try (CqlSession session = Sessions.openAny(site.cassandra())) {
      Coordinator coordinator = new Coordinator(session);
      coordinator.execute(
          create
              + "textbook ("
              + TYPED_COLUMNS
              + ", PRIMARY KEY ((card, day), occurred_at, id))"
              + " WITH CLUSTERING ORDER BY (occurred_at DESC, id DESC) AND "
              + levelled);
      coordinator.execute(
          create
              + "textbook_by_id ("
              + TYPED_COLUMNS
              + ", PRIMARY KEY ((card, id))) WITH "
              + levelled);
      coordinator.awaitAgreement();
    }
    return () -> {};
  }

  @Override
  public Ledger connect(Site site, String datacenter) {
    CqlSession session =
        Sessions.open(
            site.cassandra(),
            datacenter,
            config ->
                config
                    .withInt(DefaultDriverOption.REQUEST_PAGE_SIZE, Integer.MAX_VALUE)
                    .withInt(DefaultDriverOption.CONNECTION_MAX_REQUESTS, 8192));
    return new DayQueries(session, site.cassandra().keyspace(), datacenter);
  }

  private static final class DayQueries extends PeerLedger {
    private static final int MOST_DAYS_AT_ONCE = 32;
    private static final int FEWEST_DAYS_AT_ONCE = 2;

    /** A page up to this size may fill from a few days, so it asks for them in growing waves. */
    private static final int SMALL_PAGE_ROWS = 1000;

    private static final int ROWS_IN_A_BATCH = 500;
    private static final int WRITES_IN_FLIGHT = 64;

    private final CqlSession session;
    private final PreparedStatement insert;
    private final PreparedStatement insertById;
    private final PreparedStatement newestFirst;
    private final PreparedStatement oldestFirst;
    private final PreparedStatement byId;

    DayQueries(CqlSession session, String keyspace, String datacenter) {
      super(datacenter);
      this.session = session;
      String table = keyspace + ".textbook";
      String values = " (" + COLUMNS + ", card, day) VALUES (" + "?, ".repeat(13) + "?)";
      insert = session.prepare("INSERT INTO " + table + values);
      insertById = session.prepare("INSERT INTO " + table + "_by_id" + values);
      String select = "SELECT " + COLUMNS + " FROM " + table;
      String day =
          " WHERE card = ? AND day = ? AND (occurred_at, id) > (?, ?) AND (occurred_at, id) < (?, ?)";
      newestFirst = session.prepare(select + day + " LIMIT ?");
      oldestFirst = session.prepare(select + day + " ORDER BY occurred_at ASC, id ASC LIMIT ?");
      byId = session.prepare(select + "_by_id WHERE card = ? AND id = ?");
    }

    @Override
    void insert(List<Transaction> rows, long recordedAt) {
      List<Statement<?>> statements = new ArrayList<>();
      Map<String, List<BatchableStatement<?>>> partitions = new HashMap<>();
      for (Transaction row : rows) {
        partitions
            .computeIfAbsent(row.card() + " " + row.day(), key -> new ArrayList<>())
            .add(bind(insert, row, recordedAt));
        // Only for the cards that are looked up, so that a timed write stays one insert.
        if (row.card().startsWith(Workloads.LOOKUP_CARDS)) {
          statements.add(bind(insertById, row, recordedAt));
        }
      }
      for (List<BatchableStatement<?>> partition : partitions.values()) {
        for (List<BatchableStatement<?>> part : Lists.partition(partition, ROWS_IN_A_BATCH)) {
          statements.add(
              part.size() == 1
                  ? part.get(0)
                  : BatchStatement.newInstance(BatchType.UNLOGGED, part));
        }
      }
      Queue<CompletableFuture<AsyncResultSet>> inFlight = new ArrayDeque<>();
      for (Statement<?> statement : statements) {
        if (inFlight.size() == WRITES_IN_FLIGHT) {
          inFlight.remove().join();
        }
        inFlight.add(session.executeAsync(statement).toCompletableFuture());
      }
      inFlight.forEach(CompletableFuture::join);
    }

    /** Leaves absent values unset, since a null would be a tombstone. */
    private static BoundStatement bind(PreparedStatement into, Transaction row, long recordedAt) {
      BoundStatementBuilder bound = into.boundStatementBuilder().setInt("day", row.day());
      List<@Nullable Object> values = values(row, recordedAt);
      for (int i = 0; i < values.size(); i++) {
        Object value = values.get(i);
        if (value instanceof String text) {
          bound = bound.setString(i, text);
        } else if (value instanceof Long integer) {
          bound = bound.setLong(i, integer);
        } else if (value instanceof Double decimal) {
          bound = bound.setDouble(i, decimal);
        }
      }
      return bound.build();
    }

    @Override
    public Answer<Page> slice(SliceQuery query, Deadline deadline) {
      if (query.to() == Long.MAX_VALUE) {
        throw unable("slices with no end");
      }
      Bounds bounds = Bounds.of(query);
      boolean ascending = query.order() == Order.ASC;
      int first = Days.of(bounds.low().occurredAt());
      int last = Days.of(Math.min(bounds.high().occurredAt(), query.to() - 1));
      PageWriter page = new PageWriter(query.limit());
      int wave = query.limit() > SMALL_PAGE_ROWS ? MOST_DAYS_AT_ONCE : FEWEST_DAYS_AT_ONCE;
      while (first <= last && page.wanted() > 0) {
        List<CompletableFuture<AsyncResultSet>> days = new ArrayList<>();
        while (first <= last && days.size() < wave) {
          int day = ascending ? first++ : last--;
          BoundStatement select =
              (ascending ? oldestFirst : newestFirst)
                  .bind(
                      query.card(),
                      day,
                      bounds.low().occurredAt(),
                      bounds.low().id(),
                      bounds.high().occurredAt(),
                      bounds.high().id(),
                      page.wanted());
          days.add(session.executeAsync(select).toCompletableFuture());
        }
        for (int i = 0; i < days.size() && page.wanted() > 0; i++) {
          days.get(i)
              .join()
              .currentPage()
              .forEach(row -> page.add(new Cells(row).read(query.card())));
        }
        wave = Math.min(MOST_DAYS_AT_ONCE, wave * 2);
      }
      return answer(page.page());
    }

    @Override
    public Answer<Optional<Recorded>> lookup(CardId key, Deadline deadline) {
      Row row = session.execute(byId.bind(key.card(), key.id())).one();
      return answer(Optional.ofNullable(row).map(found -> new Cells(found).read(key.card())));
    }
  }

  private record Cells(Row row) implements Columns<RuntimeException> {
    @Override
    public @Nullable String text(int column) {
      return row.getString(column);
    }

    @Override
    public long integer(int column) {
      return row.getLong(column);
    }

    @Override
    public @Nullable Double decimal(int column) {
      return row.isNull(column) ? null : row.getDouble(column);
    }
  }
}
