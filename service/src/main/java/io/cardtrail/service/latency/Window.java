package io.cardtrail.service.latency;

import io.cardtrail.service.domain.Spelled;

/** How far back a figure looks. A window moves in steps, and may cover up to one step more. */
public enum Window implements Spelled {
  ONE_MINUTE("1m", 60_000, 1_000),
  FIVE_MINUTES("5m", 300_000, 2_000),
  ONE_HOUR("1h", 3_600_000, 20_000);

  private final String text;
  private final long lengthMs;
  private final long stepMs;

  Window(String text, long lengthMs, long stepMs) {
    this.text = text;
    this.lengthMs = lengthMs;
    this.stepMs = stepMs;
  }

  @Override
  public String text() {
    return text;
  }

  long lengthMs() {
    return lengthMs;
  }

  long stepMs() {
    return stepMs;
  }

  long stepStart(long atMs) {
    return atMs - atMs % stepMs;
  }
}
