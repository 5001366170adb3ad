package io.cardtrail.ops.importer;

import io.cardtrail.service.domain.TransactionType;
import java.util.Currency;

/** A converted row on its way to the service, with what the summary needs to know of it. */
final class Item {
  final long line;

  /** The request's item. It may hold a card number. */
  final byte[] json;

  /** A hash that lives only in memory, to group and count cards by. */
  final long card;

  final long amount;
  final Currency currency;
  final TransactionType type;

  Item(long line, byte[] json, long card, long amount, Currency currency, TransactionType type) {
    this.line = line;
    this.json = json;
    this.card = card;
    this.amount = amount;
    this.currency = currency;
    this.type = type;
  }
}
