package io.cardtrail.service.history;

import com.google.common.collect.Lists;
import io.cardtrail.service.domain.Order;
import io.cardtrail.service.store.DayList;
import io.cardtrail.service.store.Head;
import io.cardtrail.service.store.StampedDay;
import io.cardtrail.service.store.Stamps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * All the days from {@code first} to {@code last} on which a card has data.
 *
 * @param cutShort the range is less than was asked for
 * @param heads each lane's latest stamp that these days reflect
 * @param days oldest first
 */
record Directory(int first, int last, boolean cutShort, Stamps heads, List<StampedDay> days) {

  static Directory of(int first, int last, Order order, DayList list, List<Head> heads) {
    List<StampedDay> days = new ArrayList<>(list.days());
    if (order == Order.DESC) {
      Collections.reverse(days);
    }
    Stamps byLane = Stamps.NONE;
    for (Head head : heads) {
      byLane = byLane.with(head.lane(), head.stamp());
    }
    boolean cut = list.cutShort();
    return new Directory(
        cut && order == Order.DESC ? days.get(0).day() : first,
        cut && order == Order.ASC ? days.get(days.size() - 1).day() : last,
        cut,
        byLane,
        days);
  }

  boolean spans(int day) {
    return first <= day && day <= last;
  }

  /** Whether a day is known to have no data. */
  boolean lacks(int day) {
    return spans(day) && stampsOf(day).byWriter().isEmpty();
  }

  /** Whether no lane has stamped since. */
  boolean isCurrent(List<Head> found) {
    for (Head head : found) {
      if (!heads.covers(head.lane(), head.stamp())) {
        return false;
      }
    }
    return true;
  }

  /** A head can show before its day does. Days kept under such a head would hide a write. */
  boolean reflects(Head head) {
    return !spans(head.day()) || stampsOf(head.day()).covers(head.writer(), head.stamp());
  }

  List<StampedDay> between(int from, int to, Order order) {
    List<StampedDay> part = days.subList(countBefore(from), countBefore(to + 1));
    return order == Order.ASC ? part : Lists.reverse(part);
  }

  Directory with(Head head, Set<Integer> stamped) {
    List<StampedDay> changed = new ArrayList<>(days);
    Directory next =
        new Directory(first, last, cutShort, heads.with(head.lane(), head.stamp()), changed);
    for (int day : stamped) {
      if (spans(day)) {
        StampedDay raised =
            new StampedDay(day, next.stampsOf(day).with(head.writer(), head.stamp()));
        if (next.lacks(day)) {
          changed.add(next.countBefore(day), raised);
        } else {
          changed.set(next.countBefore(day), raised);
        }
      }
    }
    return next;
  }

  long weightBytes() {
    long stamps = heads.byWriter().size();
    for (StampedDay day : days) {
      stamps += day.stamps().byWriter().size();
    }
    return 200 + 70L * days.size() + 110 * stamps;
  }

  private Stamps stampsOf(int day) {
    int at = countBefore(day);
    return at < days.size() && days.get(at).day() == day ? days.get(at).stamps() : Stamps.NONE;
  }

  private int countBefore(int day) {
    int at =
        Collections.binarySearch(
            days, new StampedDay(day, Stamps.NONE), Comparator.comparingInt(StampedDay::day));
    return at < 0 ? -at - 1 : at;
  }
}
