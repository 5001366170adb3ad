package io.cardtrail.ops.export;

import io.cardtrail.service.domain.Days;
import org.jspecify.annotations.Nullable;

/**
 * What to export. Times are milliseconds since the epoch.
 *
 * @param card null for every card
 * @param from inclusive
 * @param to exclusive
 */
record Selection(@Nullable String card, long from, long to) {
  static final long END_OF_TIME = Days.startOf(Days.LAST);

  boolean isEverything() {
    return card == null && from <= 0 && to >= END_OF_TIME;
  }

  boolean touches(int day) {
    return Days.of(from) <= day && Days.startOf(day) < to;
  }
}
