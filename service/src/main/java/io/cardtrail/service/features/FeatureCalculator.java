package io.cardtrail.service.features;

import io.cardtrail.service.domain.FeatureQuery;
import io.cardtrail.service.domain.FeatureQuery.Window;
import io.cardtrail.service.domain.Transaction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Computes a card's features from the facts of its days. */
public final class FeatureCalculator {
  private FeatureCalculator() {}

  /**
   * The body of the answer.
   *
   * @param newestDayFirst every day from {@link FeatureQuery#earliest} to the query's end that has
   *     rows. A day may come in pieces, newest first. Other days, and empty ones, do no harm.
   */
  public static byte[] json(FeatureQuery query, List<DayFacts> newestDayFirst) {
    return features(query, newestDayFirst).json();
  }

  static Features features(FeatureQuery query, List<DayFacts> newestDayFirst) {
    Transaction swipe = query.swipe();
    List<DayFacts> days = swipe == null ? newestDayFirst : withSwipe(newestDayFirst, swipe);
    Span lastDay =
        new Span(query.at() - FeatureQuery.TRAVEL_MILLIS + 1, query.end(), query.knownAt());
    Route route = Route.EMPTY;
    for (DayFacts day : days) {
      route = route.after(day.route(lastDay));
    }
    return new Features(query.card(), query.at(), windows(query, days), route.fastest());
  }

  /** The windows share their end, so each is the next shorter one and a stretch before it. */
  private static Map<String, Features.Totals> windows(FeatureQuery query, List<DayFacts> days) {
    List<Window> shortestFirst = new ArrayList<>(query.windows());
    shortestFirst.sort(Comparator.comparingLong(Window::lengthMillis));
    Map<String, Features.Totals> totals = new LinkedHashMap<>();
    Map<Window, Features.Totals> found = new HashMap<>();
    Tally tally = new Tally();
    long last = query.end();
    for (Window window : shortestFirst) {
      Span stretch = new Span(query.at() - window.lengthMillis() + 1, last, query.knownAt());
      for (DayFacts day : days) {
        day.addTo(tally, stretch);
      }
      found.put(window, tally.totals());
      last = stretch.first() - 1;
    }
    query.windows().forEach(window -> totals.put(window.name(), found.get(window)));
    return totals;
  }

  /** The swipe takes the place of a stored row with its id, so that it counts once. */
  private static List<DayFacts> withSwipe(List<DayFacts> stored, Transaction swipe) {
    List<DayFacts> days = new ArrayList<>(stored.size() + 1);
    for (DayFacts day : stored) {
      days.add(swipe.id().equals(FeatureQuery.NO_ID) ? day : day.without(swipe.id()));
    }
    int place = 0;
    while (place < days.size() && !days.get(place).reachesBackPast(swipe.position())) {
      place++;
    }
    if (place == days.size()) {
      days.add(DayFacts.empty());
    }
    days.set(place, days.get(place).with(Fact.of(swipe, Long.MIN_VALUE)));
    return days;
  }
}
