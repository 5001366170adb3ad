package io.cardtrail.ops;

import com.google.common.net.HostAndPort;
import io.cardtrail.schema.CassandraSettings;
import io.cardtrail.service.app.ConfigurationFile;
import io.cardtrail.service.app.ServiceConfiguration;
import io.dropwizard.core.server.DefaultServerFactory;
import io.dropwizard.jetty.HttpConnectorFactory;
import io.dropwizard.jetty.HttpsConnectorFactory;
import java.net.URI;
import java.nio.file.Path;
import java.util.Set;

/** What the operator's commands need from a service's configuration file. */
record ServiceFile(CassandraSettings cassandra, URI url) {
  private static final Set<String> EVERY_ADDRESS = Set.of("", "0.0.0.0", "::");

  static ServiceFile read(Path file) {
    try {
      ServiceConfiguration configuration = ConfigurationFile.read(file);
      return new ServiceFile(configuration.cassandra(), urlOf(configuration));
    } catch (IllegalArgumentException mistake) {
      throw new CommandFailure(file + ": " + mistake.getMessage(), mistake);
    }
  }

  private static URI urlOf(ServiceConfiguration configuration) {
    DefaultServerFactory server = (DefaultServerFactory) configuration.getServerFactory();
    HttpConnectorFactory first = (HttpConnectorFactory) server.getApplicationConnectors().get(0);
    String bound = first.getBindHost();
    String host = bound == null || EVERY_ADDRESS.contains(bound) ? "localhost" : bound;
    String scheme = first instanceof HttpsConnectorFactory ? "https://" : "http://";
    return URI.create(scheme + HostAndPort.fromParts(host, first.getPort()));
  }
}
