package io.cardtrail.service.features;

import io.cardtrail.service.domain.Location;
import org.jspecify.annotations.Nullable;

/** A run of places, reduced to what joining it to another run needs: its ends and fastest leg. */
record Route(@Nullable Stop newest, @Nullable Stop oldest, @Nullable Travel fastest) {
  static final Route EMPTY = new Route(null, null, null);

  record Stop(String id, long occurredAt, Location location) {}

  static Route at(Stop stop) {
    return new Route(stop, stop, null);
  }

  /** This route with an older one before it. Of equally fast legs, the newest stands. */
  Route after(Route older) {
    if (oldest == null) {
      return older;
    }
    if (older.newest == null) {
      return this;
    }
    Travel best = faster(faster(fastest, leg(older.newest, oldest)), older.fastest);
    return new Route(newest, older.oldest, best);
  }

  private static @Nullable Travel leg(Stop from, Stop to) {
    double km = Travel.kmBetween(from.location(), to.location());
    return km > Travel.MIN_KM
        ? new Travel(from.id(), to.id(), km, to.occurredAt() - from.occurredAt())
        : null;
  }

  private static @Nullable Travel faster(@Nullable Travel newer, @Nullable Travel older) {
    return newer == null || (older != null && older.kmPerHour() > newer.kmPerHour())
        ? older
        : newer;
  }
}
