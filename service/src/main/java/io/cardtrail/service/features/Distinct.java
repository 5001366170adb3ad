package io.cardtrail.service.features;

/** A set of longs with no boxing, for counting them. Zero means "none" and is never a member. */
final class Distinct {
  private long[] slots = new long[16];
  private int size;

  void addAll(long[] values) {
    for (long value : values) {
      add(value);
    }
  }

  void add(long value) {
    if (value != 0 && put(slots, value) && ++size * 3 > slots.length) {
      long[] larger = new long[slots.length * 4];
      for (long member : slots) {
        if (member != 0) {
          put(larger, member);
        }
      }
      slots = larger;
    }
  }

  int size() {
    return size;
  }

  long[] toArray() {
    long[] members = new long[size];
    int next = 0;
    for (long member : slots) {
      if (member != 0) {
        members[next++] = member;
      }
    }
    return members;
  }

  private static boolean put(long[] slots, long value) {
    int mask = slots.length - 1;
    int slot = (int) ((value * 0x9E3779B97F4A7C15L) >>> 32) & mask;
    while (slots[slot] != value) {
      if (slots[slot] == 0) {
        slots[slot] = value;
        return true;
      }
      slot = (slot + 1) & mask;
    }
    return false;
  }
}
