package io.cardtrail.service.features;

import io.cardtrail.service.domain.Location;

/**
 * The way from one place where a card was presented to the next.
 *
 * @param fromId the earlier transaction
 */
public record Travel(String fromId, String toId, double km, long millis) {
  /** Shorter ways are not reported: terminals do not know their place that well. */
  public static final double MIN_KM = 100;

  public static final double EARTH_RADIUS_KM = 6371;
  private static final double POSSIBLE_KM_PER_HOUR = 1000;
  private static final double MILLIS_PER_HOUR = 3_600_000;

  /** Infinite when no time passed. */
  double kmPerHour() {
    return km * MILLIS_PER_HOUR / millis;
  }

  public boolean impossible() {
    return kmPerHour() > POSSIBLE_KM_PER_HOUR;
  }

  /** The great-circle distance, by the haversine formula. */
  static double kmBetween(Location from, Location to) {
    double north = Math.sin(Math.toRadians(to.latitude() - from.latitude()) / 2);
    double east = Math.sin(Math.toRadians(to.longitude() - from.longitude()) / 2);
    double narrowing =
        Math.cos(Math.toRadians(from.latitude())) * Math.cos(Math.toRadians(to.latitude()));
    double haversine = Math.min(1, north * north + narrowing * east * east);
    return 2 * EARTH_RADIUS_KM * Math.asin(Math.sqrt(haversine));
  }
}
