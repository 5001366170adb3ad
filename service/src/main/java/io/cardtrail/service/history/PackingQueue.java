package io.cardtrail.service.history;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Days that want packing, by card, in the order of first mention. When it is full it forgets: the
 * next read of such a day mentions it again.
 */
final class PackingQueue {
  private static final int MAX_CARDS = 100_000;

  /** Some days of one card, newest first. */
  record Job(String card, List<Integer> days) {}

  /** Bits count back from a day that no transaction has reached, which keeps the set short. */
  private record Wanted(int origin, BitSet daysBack) {}

  private final Map<String, Wanted> byCard = new LinkedHashMap<>();

  synchronized void add(String card, Collection<Integer> days, int today) {
    if (byCard.size() >= MAX_CARDS && !byCard.containsKey(card)) {
      return;
    }
    Wanted wanted = byCard.computeIfAbsent(card, unknown -> new Wanted(today + 2, new BitSet()));
    for (int day : days) {
      if (day <= wanted.origin()) {
        wanted.daysBack().set(wanted.origin() - day);
      }
    }
  }

  /** Takes a card's newest days. Its older ones go to the back. */
  synchronized Optional<Job> take(int maxDays) {
    if (byCard.isEmpty()) {
      return Optional.empty();
    }
    Map.Entry<String, Wanted> first = byCard.entrySet().iterator().next();
    String card = first.getKey();
    Wanted wanted = first.getValue();
    byCard.remove(card);
    List<Integer> days = new ArrayList<>();
    wanted.daysBack().stream().limit(maxDays).forEach(back -> days.add(wanted.origin() - back));
    days.forEach(day -> wanted.daysBack().clear(wanted.origin() - day));
    if (!wanted.daysBack().isEmpty()) {
      byCard.put(card, wanted);
    }
    return Optional.of(new Job(card, days));
  }

  synchronized int cards() {
    return byCard.size();
  }
}
