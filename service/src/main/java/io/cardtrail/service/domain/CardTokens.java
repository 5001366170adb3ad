package io.cardtrail.service.domain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * Replaces card numbers by {@code pan1_} and the first 128 bits of their HMAC-SHA-256. Tokens are
 * partition keys, so this form must never change. Safe for any number of threads.
 */
public final class CardTokens {
  public static final int MIN_KEY_LENGTH = 32;

  private static final String ALGORITHM = "HmacSHA256";
  private static final int HASH_BYTES = 16;

  private final SecretKeySpec key;

  public CardTokens(String key) {
    if (key.length() < MIN_KEY_LENGTH) {
      throw new IllegalArgumentException(
          "cardKey must have at least " + MIN_KEY_LENGTH + " characters");
    }
    this.key = new SecretKeySpec(key.getBytes(UTF_8), ALGORITHM);
  }

  /** A card number's token. A token stays as it is, and anything else is an invalid field. */
  public String tokenOf(String card) {
    return CardNumbers.digitsOf(card)
        .map(digits -> "pan1_" + hash(digits))
        .orElseGet(() -> FieldRules.identifier("card", card));
  }

  /** Equal for equal keys, and safe to store. No card number hashes to it. */
  public String keyCheck() {
    return hash("cardtrail key check");
  }

  private String hash(String text) {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(key);
      return HexFormat.of().formatHex(mac.doFinal(text.getBytes(UTF_8)), 0, HASH_BYTES);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every JDK has " + ALGORITHM, e);
    }
  }
}
