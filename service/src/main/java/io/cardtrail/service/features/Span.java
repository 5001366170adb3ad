package io.cardtrail.service.features;

/** The rows that occurred from {@code first} to {@code last}, both included, and were known. */
record Span(long first, long last, long knownAt) {

  boolean misses(long oldest, long newest) {
    return newest < first || oldest > last;
  }

  boolean holds(long oldest, long newest, long lastRecordedAt) {
    return oldest >= first && newest <= last && lastRecordedAt <= knownAt;
  }
}
