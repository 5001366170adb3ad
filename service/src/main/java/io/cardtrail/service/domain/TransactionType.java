package io.cardtrail.service.domain;

/** What a transaction does to the balance. */
public enum TransactionType implements Spelled {
  PURCHASE("purchase"),
  WITHDRAWAL("withdrawal"),
  REFUND("refund"),
  REVERSAL("reversal");

  private final String text;

  TransactionType(String text) {
    this.text = text;
  }

  @Override
  public String text() {
    return text;
  }
}
