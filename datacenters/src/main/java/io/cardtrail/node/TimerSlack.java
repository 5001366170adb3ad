package io.cardtrail.node;

import com.sun.jna.NativeLibrary;
import com.sun.jna.NativeLong;
import com.sun.jna.Platform;

/**
 * Lets Linux wake this node's sleeping threads a little late. An idle Cassandra worker looks for
 * work as often as the kernel allows, some 16,000 times a second. That is harmless on a machine of
 * its own, but takes much of a core that several nodes share.
 */
final class TimerSlack {
  private static final int PR_SET_TIMERSLACK = 29;
  private static final long DEFAULT_NANOS = 50_000;
  private static final long NANOS_FOR_A_NODE_PER_CORE = 200_000;

  private TimerSlack() {}

  /** Holds for the calling thread and all that descend from it. */
  static void fitTo(int nodes) {
    long nanos = NANOS_FOR_A_NODE_PER_CORE * nodes / Runtime.getRuntime().availableProcessors();
    if (Platform.isLinux() && nanos > DEFAULT_NANOS) {
      NativeLibrary.getProcess()
          .getFunction("prctl")
          .invokeInt(new Object[] {PR_SET_TIMERSLACK, new NativeLong(nanos)});
    }
  }
}
