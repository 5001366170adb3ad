package io.cardtrail.service.domain;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The features of a card. A window holds the rows with {@code at - length < occurredAt <= end}.
 *
 * @param end equal to {@code at}, or {@link Long#MAX_VALUE} when the windows have no end
 * @param knownAt only rows recorded by then; {@link Long#MAX_VALUE} for all
 * @param swipe a transaction to count once, whether it is stored or not
 */
public record FeatureQuery(
    String card,
    long at,
    long end,
    long knownAt,
    List<Window> windows,
    @Nullable Transaction swipe) {

  /** The id of a swipe that was sent without one. No stored transaction has it. */
  public static final String NO_ID = "";

  /** Travel always looks this far back, whichever windows were asked for. */
  public static final long TRAVEL_MILLIS = Days.MILLIS;

  /** A window, under the name that the client gave it. */
  public record Window(String name, long lengthMillis) {}

  /** The first millisecond that the answer depends on. */
  public long earliest() {
    long longest = TRAVEL_MILLIS;
    for (Window window : windows) {
      longest = Math.max(longest, window.lengthMillis());
    }
    return at - longest + 1;
  }
}
