package io.cardtrail.ops.audit;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Tells damage from writes in flight. A finding counts once a second look, a grace period later,
 * finds the same again. Not thread-safe.
 */
final class Suspects {
  /** Looks at some part of one card afresh. */
  record Check(String card, Supplier<List<Finding>> look, boolean afterFix) {}

  /** Takes the findings that lasted. */
  @FunctionalInterface
  interface Verdicts {
    void confirm(Check check, List<Finding> findings);
  }

  private record Suspect(Check check, Set<Finding> seen, long dueNanos) {}

  /** With more than this waiting, the scan waits too. */
  private static final int MAX_FINDINGS = 100_000;

  private final Duration grace;
  private final Verdicts verdicts;
  private final Deque<Suspect> waiting = new ArrayDeque<>();
  private int waitingFindings;

  Suspects(Duration grace, Verdicts verdicts) {
    this.grace = grace;
    this.verdicts = verdicts;
  }

  void enqueue(Check check, List<Finding> findings) {
    if (!findings.isEmpty()) {
      Suspect suspect =
          new Suspect(check, Set.copyOf(findings), System.nanoTime() + grace.toNanos());
      waiting.addLast(suspect);
      waitingFindings += suspect.seen().size();
    }
  }

  /** Enqueues, and judges the suspects that are due. */
  void add(Check check, List<Finding> findings) {
    enqueue(check, findings);
    while (waitingFindings > MAX_FINDINGS || (!waiting.isEmpty() && nanosUntilDue() <= 0)) {
      judgeFirst();
    }
  }

  void judgeAll() {
    while (!waiting.isEmpty()) {
      judgeFirst();
    }
  }

  private long nanosUntilDue() {
    return waiting.getFirst().dueNanos() - System.nanoTime();
  }

  private void judgeFirst() {
    Uninterruptibles.sleepUninterruptibly(Duration.ofNanos(Math.max(0, nanosUntilDue())));
    Suspect suspect = waiting.removeFirst();
    waitingFindings -= suspect.seen().size();
    List<Finding> lasting =
        suspect.check().look().get().stream().filter(suspect.seen()::contains).toList();
    if (!lasting.isEmpty()) {
      verdicts.confirm(suspect.check(), lasting);
    }
  }
}
