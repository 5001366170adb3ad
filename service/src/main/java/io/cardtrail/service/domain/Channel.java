package io.cardtrail.service.domain;

/** How the card was presented. */
public enum Channel implements Spelled {
  IN_PERSON("in-person"),
  ONLINE("online"),
  ATM("atm");

  private final String text;

  Channel(String text) {
    this.text = text;
  }

  @Override
  public String text() {
    return text;
  }
}
