package io.cardtrail.service.features;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import io.cardtrail.service.domain.Channel;
import io.cardtrail.service.domain.Location;
import io.cardtrail.service.domain.Position;
import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.domain.TransactionStatus;
import java.security.SecureRandom;
import org.jspecify.annotations.Nullable;

/**
 * What the features need of one transaction.
 *
 * @param merchant a 64-bit hash of its id or name; 0 for none. The hash's key is secret and new in
 *     each process, so nobody can choose names that collide, and by chance 50,000 merchants hold a
 *     collision once in 10^10 processes.
 * @param place null when the card was not there: no coordinates, or online
 */
record Fact(
    Position position,
    long recordedAt,
    long amount,
    long traits,
    long merchant,
    @Nullable Location place) {
  private static final HashFunction MERCHANT_HASH = keyedHash();

  static Fact of(Transaction row, long recordedAt) {
    String merchant = row.merchantId() != null ? row.merchantId() : row.merchantName();
    return new Fact(
        row.position(),
        recordedAt,
        row.amount(),
        Traits.of(effect(row), row.currency(), row.country()),
        merchant == null ? 0 : MERCHANT_HASH.hashUnencodedChars(merchant).asLong(),
        row.channel() == Channel.ONLINE ? null : row.location());
  }

  private static int effect(Transaction row) {
    if (row.status() == TransactionStatus.DECLINED) {
      return Traits.DECLINED;
    }
    return switch (row.type()) {
      case PURCHASE, WITHDRAWAL -> Traits.SPENT;
      case REFUND, REVERSAL -> Traits.RETURNED;
    };
  }

  private static HashFunction keyedHash() {
    SecureRandom random = new SecureRandom();
    return Hashing.sipHash24(random.nextLong(), random.nextLong());
  }
}
