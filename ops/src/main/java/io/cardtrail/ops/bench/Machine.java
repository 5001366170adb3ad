package io.cardtrail.ops.bench;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Locale;

/** The one machine that the load and all stores share. */
final class Machine {
  private static final OperatingSystemMXBean SYSTEM =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
  private static final long SAMPLE_MILLIS = 250;
  private static final double IDLE_CORES = 0.5;

  private Machine() {}

  /** Lets packing, compaction, vacuuming and compiling end. Returns whether they did in time. */
  static boolean awaitIdle(Duration limit) throws InterruptedException {
    // Each call reports the load since the call before.
    SYSTEM.getCpuLoad();
    for (long waited = 0; waited < limit.toMillis(); waited += SAMPLE_MILLIS) {
      Thread.sleep(SAMPLE_MILLIS);
      if (SYSTEM.getCpuLoad() * SYSTEM.getAvailableProcessors() < IDLE_CORES) {
        return true;
      }
    }
    return false;
  }

  static String describe() {
    return String.format(
        Locale.ROOT,
        "%d cores, %.0f GiB, %s %s, Java %s",
        SYSTEM.getAvailableProcessors(),
        SYSTEM.getTotalMemorySize() / (double) (1 << 30),
        SYSTEM.getName(),
        SYSTEM.getArch(),
        Runtime.version());
  }
}
