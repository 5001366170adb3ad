package io.cardtrail.ops.bench.stores;

import io.cardtrail.service.domain.Answer;
import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Deadline;
import io.cardtrail.service.domain.FeatureQuery;
import io.cardtrail.service.domain.Order;
import io.cardtrail.service.domain.Page;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.SliceQuery;
import io.cardtrail.service.domain.Transaction;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** One prepared statement for each request, on the table of {@code postgres.sql}. */
final class PostgresLedger extends PeerLedger {
  private static final String INSERT =
      "INSERT INTO transactions (%s, card) VALUES (%s?) ON CONFLICT DO NOTHING"
          .formatted(COLUMNS, "?, ".repeat(12));
  private static final String SELECT = "SELECT " + COLUMNS + " FROM transactions WHERE card = ?";
  private static final String LOOKUP = SELECT + " AND id = ?";
  private static final String BETWEEN =
      " AND (occurred_at, id) > (?, ?) AND (occurred_at, id) < (?, ?) ORDER BY ";
  private static final String OLDEST_FIRST = SELECT + BETWEEN + "occurred_at, id LIMIT ?";
  private static final String NEWEST_FIRST = SELECT + BETWEEN + "occurred_at DESC, id DESC LIMIT ?";

  private final DataSource pool;

  PostgresLedger(DataSource pool, String datacenter) {
    super(datacenter);
    this.pool = pool;
  }

  @Override
  void insert(List<Transaction> rows, long recordedAt) {
    with(
        INSERT,
        insert -> {
          for (Transaction row : rows) {
            bind(insert, values(row, recordedAt), Columns.LATITUDE);
            insert.addBatch();
          }
          // The driver rewrites the batch into inserts of many rows. Hikari restores the setting.
          boolean single = rows.size() == 1;
          insert.getConnection().setAutoCommit(single);
          int[] counts = insert.executeBatch();
          if (!single) {
            insert.getConnection().commit();
          }
          return counts;
        });
  }

  @Override
  public Answer<Page> slice(SliceQuery query, Deadline deadline) {
    Bounds bounds = Bounds.of(query);
    PageWriter page = new PageWriter(query.limit());
    return with(
        query.order() == Order.ASC ? OLDEST_FIRST : NEWEST_FIRST,
        select -> {
          select.setString(1, query.card());
          select.setLong(2, bounds.low().occurredAt());
          select.setString(3, bounds.low().id());
          select.setLong(4, bounds.high().occurredAt());
          select.setString(5, bounds.high().id());
          select.setLong(6, page.wanted());
          Cells cells = new Cells(select.executeQuery());
          while (cells.rows.next()) {
            page.add(cells.read(query.card()));
          }
          return answer(page.page());
        });
  }

  @Override
  public Answer<Optional<Recorded>> lookup(CardId key, Deadline deadline) {
    return with(
        LOOKUP,
        select -> {
          select.setString(1, key.card());
          select.setString(2, key.id());
          Cells cells = new Cells(select.executeQuery());
          return answer(cells.rows.next() ? Optional.of(cells.read(key.card())) : Optional.empty());
        });
  }

  @Override
  public Answer<byte[]> features(FeatureQuery query, Deadline deadline) {
    PostgresFeatures features = new PostgresFeatures(query);
    return with(
        PostgresFeatures.SQL,
        select -> {
          bind(select, features.parameters(), PostgresFeatures.LATITUDE);
          return answer(features.read(select.executeQuery()).json());
        });
  }

  /**
   * Nulls are typed too, because the driver prepares a statement anew when a parameter changes
   * type. Only text, the latitude and the longitude after it can be null.
   */
  private static void bind(
      PreparedStatement statement, List<@Nullable Object> values, int latitudeIndex)
      throws SQLException {
    for (int i = 0; i < values.size(); i++) {
      if (values.get(i) != null) {
        statement.setObject(i + 1, values.get(i));
      } else {
        boolean degrees = i == latitudeIndex || i == latitudeIndex + 1;
        statement.setNull(i + 1, degrees ? Types.DOUBLE : Types.VARCHAR);
      }
    }
  }

  private interface Work<T> {
    T run(PreparedStatement statement) throws SQLException;
  }

  private <T> T with(String sql, Work<T> work) {
    try (Connection connection = pool.getConnection();
        PreparedStatement statement = connection.prepareStatement(sql)) {
      return work.run(statement);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private record Cells(ResultSet rows) implements Columns<SQLException> {
    @Override
    public @Nullable String text(int column) throws SQLException {
      return rows.getString(column + 1);
    }

    @Override
    public long integer(int column) throws SQLException {
      return rows.getLong(column + 1);
    }

    @Override
    public @Nullable Double decimal(int column) throws SQLException {
      double value = rows.getDouble(column + 1);
      return rows.wasNull() ? null : value;
    }
  }
}
