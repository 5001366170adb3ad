package io.cardtrail.service.features;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cardtrail.service.domain.Channel;
import io.cardtrail.service.domain.Days;
import io.cardtrail.service.domain.FeatureQuery;
import io.cardtrail.service.domain.FeatureQuery.Window;
import io.cardtrail.service.domain.Location;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.domain.TransactionStatus;
import io.cardtrail.service.domain.TransactionType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class FeatureCalculatorTest {
  private static final long NOW = 20_000 * Days.MILLIS + 7_200_000;
  private static final long HOUR = 3_600_000;
  private static final long LARGEST = 999_999_999_999L;
  private static final Location LONDON = new Location(51.5074, -0.1278);
  private static final Location NEW_YORK = new Location(40.7128, -74.0060);
  private static final Comparator<Recorded> NEWEST_FIRST =
      Comparator.comparing((Recorded row) -> row.transaction().position()).reversed();

  @Test
  void matchesAPlainRecomputation() {
    for (int seed = 0; seed < 150; seed++) {
      Random random = new Random(seed);
      List<Recorded> rows = new ArrayList<>();
      for (int i = pick(random, 1, 5, 60, 900); i > 0; i--) {
        rows.add(new Recorded(anyTransaction(random, "t" + i), random.nextInt(100), 0));
      }
      List<DayFacts> days = days(rows, random);
      for (int i = 0; i < 12; i++) {
        FeatureQuery query = anyQuery(random, rows);
        assertThat(new String(FeatureCalculator.json(query, days), UTF_8))
            .as("seed %d, %s", seed, query)
            .isEqualTo(new String(recompute(query, rows).json(), UTF_8));
      }
    }
  }

  @Test
  void writesTheDocumentedAnswer() {
    List<Recorded> rows =
        List.of(
            stored(at("b", NOW, 1000, TransactionType.PURCHASE, NEW_YORK)),
            stored(at("r", NOW - 1, 300, TransactionType.REFUND, null)),
            stored(at("a", NOW - 600_000, 500, TransactionType.WITHDRAWAL, LONDON)));

    assertThat(new String(FeatureCalculator.json(lastHour(), List.of(DayFacts.of(rows))), UTF_8))
        .isEqualToIgnoringWhitespace(
            """
            {"card": "c", "at": "2024-10-04T02:00:00.000Z",
             "windows": {"1h": {"count": 3, "declined": 0, "merchants": 1, "countries": 1,
               "spend": {"EUR":
                 {"count": 2, "sum": 1500, "mean": 750.0, "max": 1000, "stddev": 250.0}},
               "returned": {"EUR": 300}}},
             "travel":
               {"fromId": "a", "toId": "b", "km": 5570.2, "seconds": 600.0, "impossible": true}}
            """);
  }

  @Test
  void sumsPassSixtyFourBitsAndATinySpreadSurvives() {
    Amounts amounts = new Amounts(Traits.SPENT, 0);
    amounts.add(LARGEST);
    amounts.add(LARGEST - 1);
    for (int i = 0; i < 24; i++) {
      Amounts copy = new Amounts(Traits.SPENT, 0);
      copy.add(amounts);
      amounts.add(copy);
    }

    assertThat(amounts.sum()).isEqualTo(BigInteger.valueOf(2 * LARGEST - 1).shiftLeft(24));
    assertThat(amounts.sum().bitLength()).isGreaterThan(64);
    assertThat(amounts.spend().stddev()).isEqualTo(0.5);
    assertThat(amounts.spend().mean()).isEqualTo(LARGEST - 0.5);
  }

  @Test
  void travelIsImpossibleAboveAThousandKilometresAnHour() {
    assertThat(new Travel("a", "b", 1000, HOUR).impossible()).isFalse();
    assertThat(new Travel("a", "b", 1000, HOUR - 1).impossible()).isTrue();
    assertThat(new Travel("a", "b", 101, 0).impossible()).isTrue();
  }

  @Test
  void distancesHoldAcrossTheDateLineAndBetweenAntipodes() {
    assertThat(Travel.kmBetween(new Location(0, 179.5), new Location(0, -179.5)))
        .isCloseTo(111.19, within(0.01));
    assertThat(Travel.kmBetween(new Location(12, 30), new Location(-12, -150)))
        .isCloseTo(Math.PI * 6371, within(0.01));
  }

  /** Builds each day, or piece of one, partly at once and partly by folding rows in. */
  private static List<DayFacts> days(List<Recorded> rows, Random random) {
    TreeMap<Integer, List<Recorded>> byDay = new TreeMap<>();
    byDay.put(Days.of(NOW) - random.nextInt(3), new ArrayList<>());
    rows.forEach(
        row -> byDay.computeIfAbsent(row.transaction().day(), day -> new ArrayList<>()).add(row));
    List<DayFacts> days = new ArrayList<>();
    List<List<Recorded>> pieces = new ArrayList<>();
    for (List<Recorded> day : byDay.descendingMap().values()) {
      day.sort(NEWEST_FIRST);
      int cut = pick(random, 0, random.nextInt(day.size() + 1));
      pieces.addAll(List.of(day.subList(0, cut), day.subList(cut, day.size())));
    }
    for (List<Recorded> day : pieces) {
      Collections.shuffle(day, random);
      int built = random.nextInt(day.size() + 1);
      DayFacts facts = DayFacts.of(day.stream().limit(built).sorted(NEWEST_FIRST).toList());
      for (Recorded row : day.subList(built, day.size())) {
        facts = facts.with(row);
      }
      days.add(facts);
    }
    return days;
  }

  private static FeatureQuery anyQuery(Random random, List<Recorded> rows) {
    List<Window> windows = new ArrayList<>();
    for (int i = random.nextInt(5); i >= 0; i--) {
      long length = pick(random, 60_000L, HOUR, Days.MILLIS, 7 * Days.MILLIS, 400 * Days.MILLIS);
      windows.add(new Window("w" + i, length));
    }
    Transaction stored = rows.get(random.nextInt(rows.size())).transaction();
    long knownAt = pick(random, Long.MAX_VALUE, 98L, 50L);
    if (random.nextBoolean()) {
      long at = stored.occurredAt() + pick(random, 0L, -1L, HOUR, HOUR - 1, Days.MILLIS);
      return new FeatureQuery("c", at, pick(random, at, Long.MAX_VALUE), knownAt, windows, null);
    }
    String id = pick(random, FeatureQuery.NO_ID, "new", stored.id());
    Transaction swipe = pick(random, stored, anyTransaction(random, id));
    return new FeatureQuery("c", swipe.occurredAt(), Long.MAX_VALUE, knownAt, windows, swipe);
  }

  private static Transaction anyTransaction(Random random, String id) {
    long age = (long) (Math.pow(random.nextDouble(), 4) * 10 * Days.MILLIS);
    Location anywhere = new Location(random.nextDouble(48, 51), random.nextDouble(-2, 2));
    return new Transaction(
        id,
        "c",
        NOW - age + age % pick(random, 1L, 1L, 1L, HOUR),
        pick(random, 0L, LARGEST, random.nextLong(LARGEST), random.nextLong(5000)),
        pick(random, "EUR", "EUR", "JPY", "KWD"),
        pick(random, TransactionType.values()),
        pick(random, TransactionStatus.values()),
        pick(random, null, Channel.ONLINE, Channel.ATM, Channel.IN_PERSON),
        null,
        pick(random, null, "m" + random.nextInt(300)),
        pick(random, null, "m1", "Aa", "BB", "寿司" + random.nextInt(9)),
        null,
        null,
        null,
        null,
        pick(random, null, "DE", "ED", "JP"),
        pick(random, null, LONDON, NEW_YORK, anywhere, anywhere),
        Map.of());
  }

  private static Features recompute(FeatureQuery query, List<Recorded> stored) {
    Transaction swipe = query.swipe();
    List<Transaction> rows = new ArrayList<>();
    for (Recorded row : stored) {
      boolean isSwipe = swipe != null && swipe.id().equals(row.transaction().id());
      if (row.recordedAt() <= query.knownAt() && !isSwipe) {
        rows.add(row.transaction());
      }
    }
    if (swipe != null) {
      rows.add(swipe);
    }
    rows.sort(Comparator.comparing(Transaction::position));
    Function<Long, List<Transaction>> inside =
        length ->
            rows.stream()
                .filter(t -> query.at() - length < t.occurredAt() && t.occurredAt() <= query.end())
                .toList();
    Map<String, Features.Totals> windows = new LinkedHashMap<>();
    query.windows().forEach(w -> windows.put(w.name(), totals(inside.apply(w.lengthMillis()))));
    return new Features("c", query.at(), windows, fastest(inside.apply(Days.MILLIS)));
  }

  private static Features.Totals totals(List<Transaction> rows) {
    SortedMap<String, Features.Spend> spend = new TreeMap<>();
    SortedMap<String, BigInteger> returned = new TreeMap<>();
    long declined = 0;
    for (Transaction row : rows) {
      BigInteger amount = BigInteger.valueOf(row.amount());
      if (row.status() == TransactionStatus.DECLINED) {
        declined++;
      } else if (row.type() == TransactionType.REFUND || row.type() == TransactionType.REVERSAL) {
        returned.merge(row.currency(), amount, BigInteger::add);
      } else {
        spend.merge(
            row.currency(),
            new Features.Spend(1, amount, amount.pow(2), row.amount()),
            (a, b) ->
                new Features.Spend(
                    a.count() + 1,
                    a.sum().add(b.sum()),
                    a.sumOfSquares().add(b.sumOfSquares()),
                    Math.max(a.max(), b.max())));
      }
    }
    long merchants =
        distinct(rows, t -> t.merchantId() == null ? t.merchantName() : t.merchantId());
    return new Features.Totals(
        rows.size(), declined, merchants, distinct(rows, Transaction::country), spend, returned);
  }

  private static long distinct(List<Transaction> rows, Function<Transaction, String> field) {
    return rows.stream().map(field).filter(Objects::nonNull).distinct().count();
  }

  private static Travel fastest(List<Transaction> oldestFirst) {
    List<Transaction> stops =
        oldestFirst.stream()
            .filter(row -> row.location() != null && row.channel() != Channel.ONLINE)
            .toList();
    Travel fastest = null;
    for (int i = 1; i < stops.size(); i++) {
      Transaction from = stops.get(i - 1);
      Transaction to = stops.get(i);
      double km = Travel.kmBetween(from.location(), to.location());
      Travel leg = new Travel(from.id(), to.id(), km, to.occurredAt() - from.occurredAt());
      if (km > 100 && (fastest == null || leg.kmPerHour() >= fastest.kmPerHour())) {
        fastest = leg;
      }
    }
    return fastest;
  }

  private static FeatureQuery lastHour() {
    return new FeatureQuery("c", NOW, NOW, Long.MAX_VALUE, List.of(new Window("1h", HOUR)), null);
  }

  private static Recorded stored(Transaction row) {
    return new Recorded(row, NOW, 0);
  }

  private static Transaction at(
      String id, long time, long amount, TransactionType type, Location place) {
    return new Transaction(
        id,
        "c",
        time,
        amount,
        "EUR",
        type,
        TransactionStatus.APPROVED,
        null,
        null,
        "m",
        null,
        null,
        null,
        null,
        null,
        "GB",
        place,
        Map.of());
  }

  @SafeVarargs
  private static <T> T pick(Random random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
