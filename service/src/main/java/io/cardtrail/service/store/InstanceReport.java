package io.cardtrail.service.store;

import java.util.Map;

/**
 * What one instance says of its journal. Beats, questions and evictions are that instance's stamps.
 *
 * @param home its own datacenter
 * @param drainedThrough all that it accepted before this time is in every datacenter
 * @param idle it takes no writes and its journal is empty
 * @param question asks the others to drain what they hold now
 * @param answers for each instance, the latest question that this one has drained past
 * @param evictions for each datacenter, when entries that it lacked were last evicted
 * @param repairedThrough the beat that a full repair began after; 0 if there was none
 */
public record InstanceReport(
    String instance,
    String home,
    long beat,
    long drainedThrough,
    boolean idle,
    long question,
    Map<String, Long> answers,
    Map<String, Long> evictions,
    long repairedThrough) {

  /** The newer of two readings of one instance's report. A repair does not move its beat. */
  public static InstanceReport latest(InstanceReport a, InstanceReport b) {
    InstanceReport newer = a.beat > b.beat ? a : b;
    return new InstanceReport(
        newer.instance,
        newer.home,
        newer.beat,
        newer.drainedThrough,
        newer.idle,
        newer.question,
        newer.answers,
        newer.evictions,
        Math.max(a.repairedThrough, b.repairedThrough));
  }

  /** Whether it is gone, leaving nothing that only one datacenter has. */
  public boolean isRetired() {
    return idle || repairedThrough >= beat;
  }
}
