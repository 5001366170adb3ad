package io.cardtrail.ops.importer;

import io.cardtrail.service.domain.Spelled;

/** What a column can stand for: a field of a transaction, or one side of a two-column amount. */
enum Field implements Spelled {
  ID("id"),
  CARD("card"),
  OCCURRED_AT("occurredAt"),
  AMOUNT("amount"),
  DEBIT("debit"),
  CREDIT("credit"),
  CURRENCY("currency"),
  TYPE("type"),
  STATUS("status"),
  CHANNEL("channel"),
  RELATED_ID("relatedId"),
  MERCHANT_ID("merchantId"),
  MERCHANT_NAME("merchantName"),
  MERCHANT_CATEGORY("merchantCategory"),
  TERMINAL_ID("terminalId"),
  CUSTOMER_ID("customerId"),
  DESCRIPTION("description"),
  COUNTRY("country"),
  LATITUDE("latitude"),
  LONGITUDE("longitude"),
  ATTRIBUTES("attributes"),
  RECORDED_AT("recordedAt");

  private final String text;

  Field(String text) {
    this.text = text;
  }

  @Override
  public String text() {
    return text;
  }

  boolean isMoney() {
    return this == AMOUNT || this == DEBIT || this == CREDIT;
  }
}
