package io.cardtrail.ops.audit;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.ResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a table one range of Murmur3's ring at a time, holding only a page of it. */
final class TokenScan {
  static final int RANGES = 16;

  private static final long RANGE_WIDTH = Long.divideUnsigned(-1L, RANGES) + 1;
  private static final int PAGE_KEYS = 1000;

  private TokenScan() {}

  /** The rows have the token and then the key's columns. */
  static ResultSet keys(CqlSession session, String table, String key, int range) {
    return select(session, "DISTINCT token(%s), %s".formatted(key, key), table, key, range);
  }

  static ResultSet select(CqlSession session, String columns, String table, String key, int range) {
    long first = Long.MIN_VALUE + range * RANGE_WIDTH;
    String token = "token(" + key + ")";
    return session.execute(
        SimpleStatement.newInstance(
                "SELECT %s FROM %s WHERE %s >= ? AND %s <= ?"
                    .formatted(columns, table, token, token),
                first,
                first + (RANGE_WIDTH - 1))
            .setPageSize(PAGE_KEYS));
  }

  /** Once each, the cards that any of these tables has in any of the datacenters. */
  static Iterator<String> cards(Collection<CqlSession> sessions, List<String> tables, int range) {
    List<Iterator<Row>> scans = new ArrayList<>();
    for (CqlSession session : sessions) {
      tables.forEach(table -> scans.add(keys(session, table, "card", range).iterator()));
    }
    Comparator<Row> ringOrder =
        Comparator.<Row>comparingLong(row -> row.getLong(0)).thenComparing(TokenScan::card);
    Lookahead<Row> merged = new Lookahead<>(Iterators.mergeSorted(scans, ringOrder));
    return new AbstractIterator<>() {
      @Override
      protected @Nullable String computeNext() {
        if (!merged.hasNext()) {
          return endOfData();
        }
        String card = card(merged.peek());
        merged.takeWhile(key -> card(key).equals(card));
        return card;
      }
    };
  }

  static String card(Row key) {
    return requireNonNull(key.getString("card"));
  }
}
