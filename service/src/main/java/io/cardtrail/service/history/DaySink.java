package io.cardtrail.service.history;

import io.cardtrail.service.domain.Position;

/** Takes the days of a span in its order. A long day may come in pieces. */
@FunctionalInterface
interface DaySink {

  /**
   * Returns whether it wants more.
   *
   * @param rows may reach beyond the span
   * @param through how far the walk has come with these rows
   */
  boolean accept(Day rows, Position through);
}
