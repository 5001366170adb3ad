package io.cardtrail.service.domain;

/** The direction of a slice, by time and then id. */
public enum Order implements Spelled {
  DESC("desc"),
  ASC("asc");

  private final String text;

  Order(String text) {
    this.text = text;
  }

  @Override
  public String text() {
    return text;
  }
}
