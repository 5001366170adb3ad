package io.cardtrail.service.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.cardtrail.service.domain.CardTokens;
import io.dropwizard.logging.common.DefaultLoggingFactory;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigurationTest {
  private static final String SECRET = "s3cret: #with {yaml} 'syntax' and ${MORE} in it";

  private static final String SOUND =
      """
      datacenter: east
      cassandra:
        keyspace: cards
        datacenters:
          - {name: east, replicas: 3, contactPoints: ["127.0.0.1:9042"]}
          - {name: west, replicas: 3, contactPoints: ["127.0.0.1:9043"]}
      cardKey: ${CARD_KEY}
      apiKeysFile: ${DIR}/api-keys
      journal: {directory: "${JOURNAL:-/var/journal}"}
      hotTier: 16MiB
      """;

  @TempDir Path dir;

  @BeforeEach
  void writeKeys() throws IOException {
    Files.writeString(dir.resolve("api-keys"), "0123456789abcdef read\n");
  }

  /** Makes the checks that a start makes before it connects, but opens no key store. */
  @CanIgnoreReturnValue
  private ServiceConfiguration load(String yaml) {
    ServiceConfiguration configuration =
        new ConfigurationFile(Map.of("CARD_KEY", SECRET, "DIR", dir.toString())).parse(yaml);
    configuration.front();
    configuration.core();
    return configuration;
  }

  private void assertRefused(String yaml, String message) {
    assertRefused(() -> load(yaml), message);
  }

  private static void assertRefused(ThrowingCallable start, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(start)
        .withMessageContaining(message)
        .withMessageNotContaining("\n")
        .withMessageNotContaining("s3cret")
        .withMessageNotContaining("io.cardtrail");
  }

  @ParameterizedTest
  @ValueSource(strings = {"dc1", "dc2"})
  void theShippedFilesAreSound(String datacenter) throws IOException {
    for (String secret : List.of("store-password", "cassandra-password", "card-key")) {
      Files.writeString(dir.resolve(secret), SECRET + "\n");
    }
    String shipped = Files.readString(Path.of("../datacenters", datacenter, "service.yaml"));
    ServiceConfiguration configuration = load(shipped.replace("/etc/cardtrail", dir.toString()));

    assertThat(configuration.datacenter()).isEqualTo(datacenter);
    assertThat(configuration.cassandra().password().reveal()).isEqualTo(SECRET);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"01234567012345670123456701234567012", "1234567890123456789012345678901e999"})
  void aSecretThatLooksLikeANumberStaysAsItWasWritten(String key) {
    assertThat(load(SOUND.replace("${CARD_KEY}", key)).core().cardKeyCheck())
        .isEqualTo(new CardTokens(key).keyCheck());
  }

  @Test
  void variablesMayHoldAnyCharacterOrHaveADefault() {
    Core.Settings settings = load(SOUND).core();
    assertThat(settings.cardKeyCheck()).isEqualTo(new CardTokens(SECRET).keyCheck());
    assertThat(settings.journalDirectory()).isEqualTo(Path.of("/var/journal"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          datacenter: east    | datacenter: north               | datacenter north is not one of east and west
          datacenter: east    | ''                              | datacenter needs a value
          hotTier: 16MiB      | hotTeir: 16MiB                  | hotTeir is not a known setting
          hotTier: 16MiB      | hotTier: plenty                 | hotTier must be a size
          hotTier: 16MiB      | hotTier: 9999GiB                | two thirds of the heap
          hotTier: 16MiB      | readBudget: 120                 | readBudget must be a duration
          hotTier: 16MiB      | hotTier: 16                     | hotTier must be a size
          hotTier: 16MiB      | limits: {reads: 0}              | must be at least 1
          hotTier: 16MiB      | limits: {reads: many}           | limits.reads has the wrong kind of value
          hotTier: 16MiB      | server:                         | server must not be null
          hotTier: 16MiB      | server: {maxThreads: 0}         | maxThreads
          hotTier: 16MiB      | server: {adminConnectors: [{}]} | server.adminConnectors.0 needs a known type
          hotTier: 16MiB      | cardKey: s3cret                 | repeats a setting, near line 10
          ${CARD_KEY}         | s3cret: [                       | the YAML is not valid
          ${CARD_KEY}         | s3cret                          | cardKey must have at least 32 characters
          ${CARD_KEY}         | [s3cret]                        | cardKey has the wrong kind of value
          ${CARD_KEY}         | ${UNSET}                        | the environment variable UNSET is not set
          ${CARD_KEY}         | ${file:no-such-file}            | no-such-file does not exist
          /api-keys           | /none                           | none does not exist
          ${DIR}/api-keys     | ''                              | apiKeysFile needs a value
          keyspace: cards     | keyspace: Cards!                | cassandra.keyspace must be
          replicas: 3         | replicas: 0                     | replicas of east must be at least 1
          replicas: 3         | replicas: 2.5                   | replicas has the wrong kind of value
          """)
  void aMistakeGetsOneLineThatNamesIt(String right, String wrong, String message) {
    assertRefused(SOUND.replace(right, wrong), message);
  }

  @Test
  void theDriverIsQuietUnlessTheFileSetsItsLevel() {
    assertThat(loggers("{loggers: {org.eclipse: WARN}}"))
        .containsKeys("org.eclipse", "com.datastax.oss.driver");
    assertThat(loggers("{loggers: {com.datastax: DEBUG}}"))
        .doesNotContainKey("com.datastax.oss.driver");
  }

  @Test
  void debugLoggingLeavesOutJettyWhichWouldQuoteRequests() {
    assertThat(loggers("{level: debug}").get("org.eclipse.jetty").asText()).isEqualTo("INFO");
    assertThat(loggers("{level: WARN}")).doesNotContainKey("org.eclipse.jetty");
  }

  private Map<String, JsonNode> loggers(String logging) {
    return ((DefaultLoggingFactory) load(SOUND + "logging: " + logging).getLoggingFactory())
        .getLoggers();
  }

  @Test
  void aKeyStoreThatCannotBeOpenedGetsOneLine() throws Exception {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    try (OutputStream out = Files.newOutputStream(dir.resolve("service.p12"))) {
      store.store(out, "s3cret".toCharArray());
    }

    assertThatCode(() -> openStore("service.p12", "s3cret")).doesNotThrowAnyException();
    assertRefused(
        () -> openStore("service.p12", "s3cret-2"), "applicationConnectors: keyStorePassword");
    assertRefused(() -> openStore("api-keys", "s3cret"), "is not a readable key store");
    assertRefused(() -> openStore("none.p12", "s3cret"), "is not a readable key store");
  }

  private void openStore(String file, String password) {
    String connector =
        "{type: https, keyStorePath: '%s', keyStorePassword: %s}"
            .formatted(dir.resolve(file), password);
    load(SOUND + "server: {applicationConnectors: [" + connector + "]}")
        .server()
        .requireReadableStores();
  }

  @Test
  void anEmptyFileIsAMistake() {
    assertRefused("# nothing\n", "holds no settings");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                       | has no key
          s3cret read              | line 1: a key needs 16 or more
          s3cret-0123456789        | line 1: the key must be followed by
          s3cret-0123456789 s3cret | line 1: the key must be followed by
          """)
  void thereIsNoStartWithoutSoundKeys(String keys, String message) throws IOException {
    Files.writeString(dir.resolve("api-keys"), keys);
    assertRefused(SOUND, message);
  }

  /** Nothing is bound here: the settings are only checked. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "applicationConnectors: [{type: http, port: 80}]",
        "applicationConnectors: [{type: http, bindHost: 0.0.0.0}]",
        "adminConnectors: [{type: http, bindHost: '::'}]"
      })
  void plainHttpBeyondLoopbackNeedsAProxyThatEndsTls(String connectors) {
    String open = SOUND + "server: {" + connectors + "}\n";
    assertRefused(open, "is open beyond loopback without TLS");
    assertThatCode(() -> load(open + "tlsEndsAtProxy: true")).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "server: {maxThreads: 64}"})
  void portsThatAreNotNamedStayOnLoopback(String server) {
    ServerSettings settings = load(SOUND + server).server();
    assertThat(Iterables.concat(settings.getApplicationConnectors(), settings.getAdminConnectors()))
        .extracting("bindHost")
        .containsExactly("127.0.0.1", "127.0.0.1");
    assertThat(settings.getRequestLogFactory().isEnabled()).isFalse();
  }
}
