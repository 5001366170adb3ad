package io.cardtrail.service.ingest;

import io.cardtrail.service.journal.Journal;
import java.time.InstantSource;
import java.util.function.Supplier;

/**
 * This instance's name and its stamps. Both live in the journal, so a restart goes on as the same
 * writer, and its stamps keep growing even if the clock was set back.
 */
public final class Identity {
  private static final String NAME = "instance";
  private static final String CEILING = "stamp ceiling";
  private static final long LEASE_MICROS = 60_000_000;

  private final Journal journal;
  private final InstantSource clock;
  private final String name;
  private long last;
  private long ceiling;

  public Identity(Journal journal, InstantSource clock, Supplier<String> newName) {
    this.journal = journal;
    this.clock = clock;
    if (journal.note(NAME).isEmpty()) {
      journal.setNote(NAME, newName.get());
    }
    this.name = journal.note(NAME).orElseThrow();
    this.ceiling = journal.note(CEILING).map(Long::parseLong).orElse(0L);
    this.last = ceiling;
  }

  public String name() {
    return name;
  }

  /** Greater than any before. It is near the time in microseconds, only for people's sake. */
  synchronized long nextStamp() {
    long now = clock.millis() * 1000;
    long stamp = Math.max(last + 1, now);
    if (stamp > ceiling) {
      long raised = Math.max(now + LEASE_MICROS, stamp + LEASE_MICROS / 60);
      journal.setNote(CEILING, Long.toString(raised));
      ceiling = raised;
    }
    last = stamp;
    return stamp;
  }
}
