package io.cardtrail.service.domain;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a client sent, in normal form: two requests are the same transaction exactly when these
 * records are equal.
 *
 * @param card a token, never a card number
 * @param occurredAt milliseconds since the epoch
 * @param amount minor units of the currency
 */
public record Transaction(
    String id,
    String card,
    long occurredAt,
    long amount,
    String currency,
    TransactionType type,
    TransactionStatus status,
    @Nullable Channel channel,
    @Nullable String relatedId,
    @Nullable String merchantId,
    @Nullable String merchantName,
    @Nullable String merchantCategory,
    @Nullable String terminalId,
    @Nullable String customerId,
    @Nullable String description,
    @Nullable String country,
    @Nullable Location location,
    Map<String, String> attributes) {

  public Transaction {
    attributes =
        attributes.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(attributes));
  }

  /** An approved purchase with no optional field. */
  public static Transaction purchase(
      String id, String card, long occurredAt, long amount, String currency) {
    return new Transaction(
        id,
        card,
        occurredAt,
        amount,
        currency,
        TransactionType.PURCHASE,
        TransactionStatus.APPROVED,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        Map.of());
  }

  public int day() {
    return Days.of(occurredAt);
  }

  public Position position() {
    return new Position(occurredAt, id);
  }

  public CardId key() {
    return new CardId(card, id);
  }
}
