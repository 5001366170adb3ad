package io.cardtrail.ops.drill;

import java.util.Locale;

/** The parts of a drill. Requests of every part are checked; those of the warm-up are not timed. */
enum Phase {
  WARM_UP,
  BEFORE,
  /** From just before the fault until the healing starts. */
  DURING,
  /** Until both services are served by their own datacenter again, with every node up. */
  RECOVERY,
  AFTER;

  String text() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
