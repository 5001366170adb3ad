package io.cardtrail.service.domain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tokens and fingerprints are keys in Cassandra. The values here come from Python's hashlib. */
class StoredKeysTest {
  private final CardTokens tokens = new CardTokens("k".repeat(32));

  @Test
  void aFingerprintNeverChanges() {
    assertThat(Fingerprint.of(Samples.EVERY_FIELD)).isEqualTo(0x652759e4c5be26f0L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"4111111111111111", "4111 1111 1111 1111", "4111-1111.1111-1111"})
  void everySpellingOfACardNumberHasOneToken(String number) {
    assertThat(tokens.tokenOf(number)).isEqualTo("pan1_68461c4333f0d6ffc13ab17a895ccb61");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1234567890", "12345678901234567890", "c4111111111111111"})
  void whatIsNoCardNumberStaysAsItIs(String token) {
    assertThat(tokens.tokenOf(token)).isEqualTo(token);
  }

  @Test
  void anotherKeyGivesOtherTokensAndFailsTheCheck() {
    CardTokens other = new CardTokens("k".repeat(33));

    assertThat(other.tokenOf("4111111111111111")).isNotEqualTo(tokens.tokenOf("4111111111111111"));
    assertThat(other.keyCheck()).isNotEqualTo(tokens.keyCheck());
  }

  @Test
  void aMistypedCardNumberIsRefusedWithoutBeingRepeated() {
    assertThatThrownBy(() -> tokens.tokenOf("4111/1111/1111/1111"))
        .isInstanceOf(InvalidField.class)
        .hasMessageNotContaining("1111");
  }
}
