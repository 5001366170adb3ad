package io.cardtrail.service.domain;

/** The issuer's decision. */
public enum TransactionStatus implements Spelled {
  APPROVED("approved"),
  DECLINED("declined");

  private final String text;

  TransactionStatus(String text) {
    this.text = text;
  }

  @Override
  public String text() {
    return text;
  }
}
