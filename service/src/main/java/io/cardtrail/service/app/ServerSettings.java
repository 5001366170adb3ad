package io.cardtrail.service.app;

import io.dropwizard.core.server.DefaultServerFactory;
import io.dropwizard.jetty.ConnectorFactory;
import io.dropwizard.jetty.HttpConnectorFactory;
import io.dropwizard.jetty.HttpsConnectorFactory;
import io.dropwizard.request.logging.ExternalRequestLogFactory;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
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
