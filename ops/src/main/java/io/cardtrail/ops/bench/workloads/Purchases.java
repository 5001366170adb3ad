package io.cardtrail.ops.bench.workloads;

import io.cardtrail.service.domain.Channel;
import io.cardtrail.service.domain.Location;
import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.domain.TransactionStatus;
import io.cardtrail.service.domain.TransactionType;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Draws transactions. Ids, times and amounts are random, so they compress as real ones do. */
final class Purchases {
  private record City(String country, String currency, double latitude, double longitude) {}

  private static final List<City> CITIES =
      List.of(
          new City("DE", "EUR", 52.52, 13.40),
          new City("FR", "EUR", 48.86, 2.35),
          new City("ES", "EUR", 40.42, -3.70),
          new City("GB", "GBP", 51.51, -0.13),
          new City("US", "USD", 40.71, -74.01));
  private static final int MERCHANTS_IN_A_CITY = 2000;

  private Purchases() {}

  static Transaction draw(SplittableRandom random, String card, long occurredAt) {
    int home = Math.floorMod(card.hashCode(), CITIES.size());
    int place = random.nextInt(20) == 0 ? random.nextInt(CITIES.size()) : home;
    City city = CITIES.get(place);
    // Cubed, so that a few merchants take most of the trade.
    int merchant = (int) (Math.pow(random.nextDouble(), 3) * MERCHANTS_IN_A_CITY);
    boolean online = merchant % 5 < 2;
    return new Transaction(
        Long.toString(random.nextLong(1L << 59, 1L << 60), 32),
        card,
        occurredAt,
        (long) Math.exp(random.nextDouble(4.5, 10.5)),
        city.currency(),
        random.nextInt(50) == 0 ? TransactionType.REFUND : TransactionType.PURCHASE,
        random.nextInt(25) == 0 ? TransactionStatus.DECLINED : TransactionStatus.APPROVED,
        online ? Channel.ONLINE : Channel.IN_PERSON,
        /* relatedId= */ null,
        /* merchantId= */ "m" + (place * MERCHANTS_IN_A_CITY + merchant),
        /* merchantName= */ null,
        /* merchantCategory= */ null,
        /* terminalId= */ null,
        /* customerId= */ null,
        /* description= */ null,
        city.country(),
        online
            ? null
            : new Location(
                near(city.latitude(), merchant / 50), near(city.longitude(), merchant % 50)),
        Map.of());
  }

  private static double near(double degrees, int streets) {
    return Math.round(degrees * 10_000 + streets * 17) / 10_000.0;
  }
}
