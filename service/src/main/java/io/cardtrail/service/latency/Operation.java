package io.cardtrail.service.latency;

import io.cardtrail.service.domain.Spelled;

/** The kinds of request that are timed. */
public enum Operation implements Spelled {
  WRITE("write"),
  BATCH("batch"),
  READ("read"),
  LOOKUP("lookup"),
  FEATURES("features");

  private final String text;

  Operation(String text) {
    this.text = text;
  }

  @Override
  public String text() {
    return text;
  }

  /** Whether the read budget applies. */
  public boolean isRead() {
    return this != WRITE && this != BATCH;
  }
}
