package io.cardtrail.ops.load;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** How requests ended: by mode when they were served, else by cause. Threads may share it. */
final class Tally {
  private final Map<String, Long> servedByMode = new TreeMap<>();
  private final Map<String, Long> failedByCause = new TreeMap<>();

  synchronized void countServed(String mode) {
    servedByMode.merge(mode, 1L, Long::sum);
  }

  synchronized void countFailed(String cause) {
    failedByCause.merge(cause, 1L, Long::sum);
  }

  synchronized long failed() {
    return failedByCause.values().stream().mapToLong(Long::longValue).sum();
  }

  synchronized String describeFailures() {
    return "requests failed: " + list(failedByCause) + ".";
  }

  @Override
  public synchronized String toString() {
    return (servedByMode.isEmpty() ? "0 served" : list(servedByMode)) + ", " + failed() + " failed";
  }

  private static String list(Map<String, Long> counts) {
    return counts.entrySet().stream()
        .map(entry -> entry.getValue() + " " + entry.getKey())
        .collect(Collectors.joining(", "));
  }
}
