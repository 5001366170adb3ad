package io.cardtrail.ops.bench.stores;

import io.cardtrail.service.domain.FeatureQuery;
import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.features.Features;
import io.cardtrail.service.features.Features.Spend;
import io.cardtrail.service.features.Travel;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One call of the {@code features} query in {@code postgres.sql}, and the sum of its groups. */
final class PostgresFeatures {
  static final String SQL = "SELECT * FROM features(" + "?, ".repeat(16) + "?)";
  static final int LATITUDE = 15;

  private final FeatureQuery query;
  private final long[] starts;

  PostgresFeatures(FeatureQuery query) {
    this.query = query;
    starts =
        query.windows().stream()
            .mapToLong(w -> start(w.lengthMillis()))
            .sorted()
            .distinct()
            .toArray();
  }

  List<@Nullable Object> parameters() {
    List<@Nullable Object> all = new ArrayList<>();
    long travelStart = start(FeatureQuery.TRAVEL_MILLIS);
    all.addAll(
        List.of(query.card(), starts, query.earliest(), travelStart, query.end(), query.knownAt()));
    Transaction swipe = query.swipe();
    if (swipe == null) {
      all.addAll(
          Arrays.<@Nullable Object>asList(
              null, 0L, 0L, null, null, null, null, null, null, null, null));
    } else {
      List<@Nullable Object> values = PeerLedger.values(swipe, 0);
      // All but recorded_at and the card.
      all.addAll(values.subList(0, 2));
      all.addAll(values.subList(3, values.size() - 1));
    }
    return all;
  }

  Features read(ResultSet groups) throws SQLException {
    List<Sums> rings = Arrays.stream(starts).mapToObj(start -> new Sums()).toList();
    Travel travel = null;
    while (groups.next()) {
      if (groups.getString("kind").equals("travel")) {
        travel =
            new Travel(
                groups.getString("from_id"),
                groups.getString("to_id"),
                groups.getDouble("km"),
                groups.getLong("millis"));
      } else {
        for (Sums sums : rings.subList(0, groups.getInt("ring"))) {
          sums.add(groups);
        }
      }
    }
    Map<String, Features.Totals> windows = new LinkedHashMap<>();
    for (FeatureQuery.Window window : query.windows()) {
      int ring = Arrays.binarySearch(starts, start(window.lengthMillis()));
      windows.put(window.name(), rings.get(ring).totals());
    }
    return new Features(query.card(), query.at(), windows, travel);
  }

  private long start(long lengthMillis) {
    return query.at() - lengthMillis + 1;
  }

  private static final class Sums {
    private final Set<String> countries = new HashSet<>();
    private final SortedMap<String, Spend> spend = new TreeMap<>();
    private final SortedMap<String, BigInteger> returned = new TreeMap<>();
    private long count;
    private long declined;
    private long merchants;

    void add(ResultSet group) throws SQLException {
      long size = group.getLong("count");
      if (group.getString("kind").equals("merchants")) {
        merchants += size;
        return;
      }
      count += size;
      String country = group.getString("country");
      if (country != null) {
        countries.add(country);
      }
      String currency = group.getString("currency");
      String type = group.getString("type");
      BigInteger sum = group.getBigDecimal("sum").toBigInteger();
      if (group.getString("status").equals("declined")) {
        declined += size;
      } else if (type.equals("refund") || type.equals("reversal")) {
        returned.merge(currency, sum, BigInteger::add);
      } else {
        BigInteger squares = group.getBigDecimal("squares").toBigInteger();
        spend.merge(currency, new Spend(size, sum, squares, group.getLong("max")), Sums::plus);
      }
    }

    private static Spend plus(Spend a, Spend b) {
      return new Spend(
          a.count() + b.count(),
          a.sum().add(b.sum()),
          a.sumOfSquares().add(b.sumOfSquares()),
          Math.max(a.max(), b.max()));
    }

    Features.Totals totals() {
      return new Features.Totals(count, declined, merchants, countries.size(), spend, returned);
    }
  }
}
