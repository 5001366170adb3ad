package io.cardtrail.service.domain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import org.jspecify.annotations.Nullable;

/**
 * The first 64 bits of a SHA-256 over a transaction's fields. It is part of the record's key, so it
 * must never change: a field's tag is fixed for good, and an absent field adds nothing, which
 * leaves room for new ones.
 */
public final class Fingerprint {
  private final MessageDigest digest;
  private final ByteBuffer head = ByteBuffer.allocate(1 + Long.BYTES);

  private Fingerprint() {
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }

  public static long of(Transaction row) {
    Fingerprint hash = new Fingerprint();
    hash.text(1, row.id());
    hash.text(2, row.card());
    hash.number(3, row.occurredAt());
    hash.number(4, row.amount());
    hash.text(5, row.currency());
    hash.text(6, row.type().text());
    hash.text(7, row.status().text());
    Channel channel = row.channel();
    hash.text(8, channel == null ? null : channel.text());
    hash.text(9, row.relatedId());
    hash.text(10, row.merchantId());
    hash.text(11, row.merchantName());
    hash.text(12, row.merchantCategory());
    hash.text(13, row.terminalId());
    hash.text(14, row.customerId());
    hash.text(15, row.description());
    hash.text(16, row.country());
    Location location = row.location();
    if (location != null) {
      hash.number(17, Double.doubleToLongBits(location.latitude()));
      hash.number(18, Double.doubleToLongBits(location.longitude()));
    }
    row.attributes()
        .forEach(
            (key, value) -> {
              hash.text(19, key);
              hash.text(20, value);
            });
    return ByteBuffer.wrap(hash.digest.digest()).getLong();
  }

  private void number(int tag, long value) {
    digest.update(head.clear().put((byte) tag).putLong(value).flip());
  }

  private void text(int tag, @Nullable String value) {
    if (value != null) {
      byte[] bytes = value.getBytes(UTF_8);
      number(tag, bytes.length);
      digest.update(bytes);
    }
  }
}
