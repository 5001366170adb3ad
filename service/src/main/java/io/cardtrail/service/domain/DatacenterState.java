package io.cardtrail.service.domain;

/** Whether a datacenter gives a quorum, and whether it has what it missed. */
public enum DatacenterState implements Spelled {
  UP("up"),
  DOWN("down"),
  CATCHING_UP("catching-up");

  private final String text;

  DatacenterState(String text) {
    this.text = text;
  }

  @Override
  public String text() {
    return text;
  }
}
