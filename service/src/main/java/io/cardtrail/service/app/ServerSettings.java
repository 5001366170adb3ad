package io.cardtrail.service.app;

import com.google.common.base.Throwables;
import io.dropwizard.core.server.DefaultServerFactory;
import io.dropwizard.jetty.ConnectorFactory;
import io.dropwizard.jetty.HttpConnectorFactory;
import io.dropwizard.jetty.HttpsConnectorFactory;
import io.dropwizard.request.logging.ExternalRequestLogFactory;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.security.UnrecoverableKeyException;
import java.util.Arrays;
import java.util.List;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.jspecify.annotations.Nullable;

/** Dropwizard's {@code server:} block, listening on loopback and with no request log by default. */
final class ServerSettings extends DefaultServerFactory {
  ServerSettings() {
    setApplicationConnectors(List.of(loopback(8080)));
    setAdminConnectors(List.of(loopback(8081)));
    // A client's mistake can put a card number in a path.
    ExternalRequestLogFactory none = new ExternalRequestLogFactory();
    none.setEnabled(false);
    setRequestLogFactory(none);
  }

  /** Throws when a port would carry plain text beyond this machine. */
  void requireTlsBeyondLoopback() {
    requireTlsBeyondLoopback("applicationConnectors", getApplicationConnectors());
    requireTlsBeyondLoopback("adminConnectors", getAdminConnectors());
  }

  private static void requireTlsBeyondLoopback(String setting, List<ConnectorFactory> connectors) {
    for (ConnectorFactory connector : connectors) {
      if (connector instanceof HttpConnectorFactory http
          && !(http instanceof HttpsConnectorFactory)
          && !isLoopback(setting, http.getBindHost())) {
        throw new IllegalArgumentException(
            ("server.%s: port %d is open beyond loopback without TLS. Use type: https, or"
                    + " bindHost: 127.0.0.1, or set tlsEndsAtProxy: true if a proxy ends TLS")
                .formatted(setting, http.getPort()));
      }
    }
  }

  /** Jetty would open them last of all, after the journal and Cassandra, and fail with a trace. */
  void requireReadableStores() {
    requireReadableStores("applicationConnectors", getApplicationConnectors());
    requireReadableStores("adminConnectors", getAdminConnectors());
  }

  private static void requireReadableStores(String setting, List<ConnectorFactory> connectors) {
    for (ConnectorFactory connector : connectors) {
      if (connector instanceof HttpsConnectorFactory https && https.getKeyStorePath() != null) {
        try {
          openStores(https);
        } catch (Exception e) {
          throw new IllegalArgumentException("server." + setting + ": " + faultOfStores(e), e);
        }
      }
    }
  }

  private static void openStores(HttpsConnectorFactory https) throws Exception {
    SslContextFactory stores = new SslContextFactory.Server();
    stores.setKeyStorePath(https.getKeyStorePath());
    stores.setKeyStoreType(https.getKeyStoreType());
    stores.setKeyStoreProvider(https.getKeyStoreProvider());
    stores.setKeyStorePassword(https.getKeyStorePassword());
    stores.setKeyManagerPassword(https.getKeyManagerPassword());
    if (https.getTrustStorePath() != null) {
      stores.setTrustStorePath(https.getTrustStorePath());
      stores.setTrustStoreType(https.getTrustStoreType());
      stores.setTrustStoreProvider(https.getTrustStoreProvider());
      stores.setTrustStorePassword(https.getTrustStorePassword());
    }
    stores.start();
    stores.stop();
  }

  private static String faultOfStores(Exception failure) {
    if (Throwables.getCausalChain(failure).stream()
        .anyMatch(UnrecoverableKeyException.class::isInstance)) {
      return "keyStorePassword, keyManagerPassword or trustStorePassword is wrong";
    }
    return "keyStorePath or trustStorePath is not a readable key store"
        + (failure.getMessage() == null ? "" : ": " + failure.getMessage());
  }

  private static boolean isLoopback(String setting, @Nullable String host) {
    try {
      return host != null
          && !host.isEmpty()
          && Arrays.stream(InetAddress.getAllByName(host)).allMatch(InetAddress::isLoopbackAddress);
    } catch (UnknownHostException e) {
      throw new IllegalArgumentException(
          "server." + setting + ": bindHost " + host + " is not a known host", e);
    }
  }

  private static ConnectorFactory loopback(int port) {
    HttpConnectorFactory connector = new HttpConnectorFactory();
    connector.setBindHost(InetAddress.getLoopbackAddress().getHostAddress());
    connector.setPort(port);
    return connector;
  }
}
