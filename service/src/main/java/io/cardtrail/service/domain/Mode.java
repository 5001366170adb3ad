package io.cardtrail.service.domain;

/** How a request was served, seen from the instance that took it. */
public enum Mode implements Spelled {
  LOCAL("local"),
  FAILOVER("failover"),
  CATCHING_UP("catching-up"),
  QUEUED("queued");

  private final String text;

  Mode(String text) {
    this.text = text;
  }

  @Override
  public String text() {
    return text;
  }
}
