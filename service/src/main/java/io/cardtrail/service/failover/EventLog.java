package io.cardtrail.service.failover;

import io.cardtrail.service.domain.FailoverEvent;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The latest changes in who serves and in the datacenters' states. Safe for many threads. */
final class EventLog {
  private static final Logger LOG = LoggerFactory.getLogger(EventLog.class);
  private static final int KEPT = 200;
  private static final String NOBODY = "none";

  private final InstantSource clock;
  private final Deque<FailoverEvent> events = new ArrayDeque<>();

  EventLog(InstantSource clock) {
    this.clock = clock;
  }

  static String servingIn(View view) {
    return view.serving().map(Watch::name).orElse(NOBODY);
  }

  void compare(View before, View after) {
    for (Watch now : after.watches()) {
      Watch then = before.watchOf(now.name());
      if (then.state() != now.state()) {
        add("state", then.state().text(), now.state().text(), describe(now));
      }
    }
    String from = servingIn(before);
    String to = servingIn(after);
    if (from.equals(to)) {
      return;
    }
    Watch left = from.equals(NOBODY) ? null : after.watchOf(from);
    String reason = describe(left == null || left.isUp() ? after.watchOf(to) : left);
    add(to.equals(after.home()) ? "failback" : "failover", from, to, reason);
  }

  synchronized void add(String kind, String from, String to, String reason) {
    LOG.info("{} from {} to {}: {}", kind, from, to, reason);
    if (events.size() == KEPT) {
      events.removeFirst();
    }
    events.addLast(new FailoverEvent(clock.millis(), kind, from, to, reason));
  }

  synchronized List<FailoverEvent> events() {
    return List.copyOf(events);
  }

  private static String describe(Watch watch) {
    return watch.name() + ": " + Objects.requireNonNullElse(watch.whyNotUp(), "it is up");
  }
}
