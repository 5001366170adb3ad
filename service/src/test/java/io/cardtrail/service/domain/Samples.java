package io.cardtrail.service.domain;

import java.util.Map;

/** Transactions for tests. */
public final class Samples {
  public static final String CARD = "card_1";
  public static final int DAY = 20_000;
  public static final long NOON = Days.startOf(DAY) + Days.MILLIS / 2;

  /** Stored formats are pinned to it, so it never changes. */
  public static final Transaction EVERY_FIELD =
      new Transaction(
          "t1",
          CARD,
          NOON + 120,
          1299,
          "KWD",
          TransactionType.REFUND,
          TransactionStatus.DECLINED,
          Channel.IN_PERSON,
          "t0",
          "m1",
          "寿司 🍣",
          "5812",
          "term",
          "cust",
          "\"a\",\n{b}\\",
          "JP",
          new Location(-33.5, 151.2093),
          Map.of("recordedAt", "2", "a", "1"));

  private Samples() {}

  public static Recorded recorded(Transaction transaction, long recordedAt) {
    return new Recorded(transaction, recordedAt, Fingerprint.of(transaction));
  }

  public static Recorded row(String id, long occurredAt) {
    return recorded(Transaction.purchase(id, CARD, occurredAt, 100, "EUR"), NOON);
  }
}
