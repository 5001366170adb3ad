package io.cardtrail.service.store;

import io.cardtrail.service.domain.Order;
import io.cardtrail.service.domain.Position;
import io.cardtrail.service.domain.Recorded;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Part of one partition of the record.
 *
 * @param after where to start, exclusive, in the range's order. An empty id precedes all others.
 * @param limit how many rows to look at, those that do not count included
 */
public record RowRange(String card, int day, Order order, Position after, int limit) {

  /**
   * What a range held. Versions of one id that share a position are never split between answers.
   *
   * @param resumeAfter where to go on; null when the day has no more
   */
  public record Rows(List<Recorded> rows, @Nullable Position resumeAfter) {}
}
