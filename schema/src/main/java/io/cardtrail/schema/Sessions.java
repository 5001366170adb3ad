package io.cardtrail.schema;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.config.ProgrammaticDriverConfigLoaderBuilder;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.ssl.ProgrammaticSslEngineFactory;
import com.datastax.oss.driver.api.core.ssl.SslEngineFactory;
import io.cardtrail.schema.CassandraSettings.Datacenter;
import io.cardtrail.schema.CassandraSettings.Tls;
import java.io.File;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/**
 * Opens driver sessions. A session connects to the nodes of one datacenter only, its control
 * connection included, so the other datacenter's failures cannot reach it. It has no current
 * keyspace, so it opens before the schema exists.
 */
public final class Sessions {
  private Sessions() {}

  /**
   * Opens a session on one datacenter, at LOCAL_QUORUM and with statements taken as idempotent.
   *
   * @param tuning overrides the defaults set here
   * @throws AllNodesFailedException if no contact point accepts the connection and the login
   */
  public static CqlSession open(
      CassandraSettings settings,
      String localDatacenter,
      Consumer<ProgrammaticDriverConfigLoaderBuilder> tuning) {
    Datacenter datacenter = settings.datacenter(localDatacenter);
    ProgrammaticDriverConfigLoaderBuilder config = defaults(settings, datacenter);
    tuning.accept(config);
    CqlSessionBuilder builder =
        CqlSession.builder()
            .withConfigLoader(config.build())
            .withLocalDatacenter(datacenter.name())
            .withApplicationName("cardtrail");
    for (String address : datacenter.contactPoints()) {
      builder.addContactPoint(
          Addresses.resolve(datacenter.addresses().getOrDefault(address, address)));
    }
    if (settings.username() != null && settings.password() != null) {
      builder.withAuthCredentials(settings.username(), settings.password().reveal());
    }
    if (settings.tls() != null) {
      builder.withSslEngineFactory(engines(settings.tls()));
    }
    return builder.build();
  }

  /** Opens a session for an operator's command, on the first datacenter that accepts one. */
  public static CqlSession openAny(CassandraSettings settings) {
    Map<Node, List<Throwable>> errors = new HashMap<>();
    for (String datacenter : settings.datacenterNames()) {
      try {
        return open(settings, datacenter, Sessions::forCommand);
      } catch (AllNodesFailedException e) {
        errors.putAll(e.getAllErrors());
      }
    }
    throw AllNodesFailedException.fromErrors(
        errors.entrySet().stream()
            .map(node -> Map.entry(node.getKey(), node.getValue().get(0)))
            .toList());
  }

  /** Tuning for a short-lived command: one I/O thread, and no schema to load and keep fresh. */
  public static void forCommand(ProgrammaticDriverConfigLoaderBuilder config) {
    config
        .withBoolean(DefaultDriverOption.METADATA_SCHEMA_ENABLED, false)
        .withInt(DefaultDriverOption.NETTY_IO_SIZE, 1);
  }

  private static ProgrammaticDriverConfigLoaderBuilder defaults(
      CassandraSettings settings, Datacenter datacenter) {
    return DriverConfigLoader.programmaticBuilder()
        // Negotiating would first fail twice, on the protocols of DataStax Enterprise.
        .withString(DefaultDriverOption.PROTOCOL_VERSION, "V5")
        .withString(DefaultDriverOption.REQUEST_CONSISTENCY, "LOCAL_QUORUM")
        .withString(DefaultDriverOption.REQUEST_SERIAL_CONSISTENCY, "LOCAL_SERIAL")
        .withBoolean(DefaultDriverOption.REQUEST_DEFAULT_IDEMPOTENCE, true)
        // Longer than Cassandra's own timeouts, whose errors say more.
        .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, Duration.ofSeconds(30))
        // The driver's own back-off would leave a returning node unused for up to a minute.
        .withString(DefaultDriverOption.RECONNECTION_POLICY_CLASS, "ConstantReconnectionPolicy")
        .withDuration(DefaultDriverOption.RECONNECTION_BASE_DELAY, Duration.ofMillis(500))
        .withBoolean(DefaultDriverOption.CONNECTION_WARN_INIT_ERROR, false)
        .withDuration(DefaultDriverOption.HEARTBEAT_INTERVAL, Duration.ofSeconds(10))
        .withDuration(DefaultDriverOption.HEARTBEAT_TIMEOUT, Duration.ofSeconds(10))
        // Its schema agreement leaves out the other datacenter. Coordinator waits for every node.
        .withDuration(DefaultDriverOption.CONTROL_CONNECTION_AGREEMENT_TIMEOUT, Duration.ZERO)
        .withBoolean(DefaultDriverOption.CONTROL_CONNECTION_AGREEMENT_WARN, false)
        .withStringList(
            DefaultDriverOption.METADATA_SCHEMA_REFRESHED_KEYSPACES,
            List.of(settings.keyspace(), settings.markerKeyspace(datacenter.name())))
        .withClass(DefaultDriverOption.ADDRESS_TRANSLATOR_CLASS, Addresses.class)
        .withStringList(
            Addresses.PAIRS,
            datacenter.addresses().entrySet().stream()
                .flatMap(pair -> Stream.of(pair.getKey(), pair.getValue()))
                .toList())
        .withInt(DefaultDriverOption.SESSION_LEAK_THRESHOLD, 0)
        // Otherwise each close, and each failed open, idles for seconds.
        .withInt(DefaultDriverOption.NETTY_IO_SHUTDOWN_QUIET_PERIOD, 0)
        .withInt(DefaultDriverOption.NETTY_ADMIN_SHUTDOWN_QUIET_PERIOD, 0)
        .withInt(DefaultDriverOption.NETTY_ADMIN_SIZE, 1)
        .withBoolean(DefaultDriverOption.NETTY_DAEMON, true);
  }

  private static SslEngineFactory engines(Tls tls) {
    try {
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(
          KeyStore.getInstance(
              new File(tls.trustStore()), tls.trustStorePassword().reveal().toCharArray()));
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return new ProgrammaticSslEngineFactory(
          context,
          /* cipherSuites= */ null,
          /* requireHostnameValidation= */ true,
          /* allowDnsReverseLookupSan= */ false);
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "cassandra.tls.trustStore " + tls.trustStore() + " cannot be read: " + e.getMessage(), e);
    }
  }
}
