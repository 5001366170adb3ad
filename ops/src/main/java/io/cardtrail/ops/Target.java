package io.cardtrail.ops;

import io.cardtrail.ops.cluster.ClusterDirectory;
import io.cardtrail.ops.cluster.LocalCluster;
import io.cardtrail.ops.cluster.Role;
import io.cardtrail.schema.CassandraSettings;
import io.cardtrail.schema.Secret;
import java.net.URI;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * The options that say where a command works: on the local cluster, or on a real deployment. Once a
 * deployment is named, nothing falls back to the local cluster.
 */
public final class Target {
  @Mixin private ClusterDirectory directory;

  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "A service of a real deployment. Its key is read from CARDTRAIL_API_KEY.")
  private @Nullable URI url;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description =
          "The service configuration of a real deployment. CARDTRAIL_CASSANDRA_USERNAME and"
              + " CARDTRAIL_CASSANDRA_PASSWORD replace its login.")
  private @Nullable Path config;

  @Option(
      names = "--cacert",
      paramLabel = "FILE",
      description = "The PEM certificate of the private authority that signed the service's.")
  private @Nullable Path authority;

  /** The running local cluster, or empty if a real deployment was named. */
  public Optional<LocalCluster> local() {
    return url == null && config == null ? Optional.of(directory.running()) : Optional.empty();
  }

  /** A client of the service: on the local cluster, that of the first datacenter. */
  public ApiClient api() {
    if (url != null) {
      return apiAt(url);
    }
    if (config != null) {
      return apiAt(ServiceFile.read(config).url());
    }
    LocalCluster cluster = directory.running();
    return cluster.api(cluster.shape().datacenters().get(0));
  }

  /** Cassandra, for a command that changes data or schema. */
  public CassandraSettings adminCassandra() {
    return cassandra(Role.ADMIN);
  }

  /** Cassandra, for a command that only reads. */
  public CassandraSettings readOnlyCassandra() {
    return cassandra(Role.READER);
  }

  private CassandraSettings cassandra(Role localRole) {
    if (config == null) {
      if (url != null) {
        throw new CommandFailure("this command talks to Cassandra: give it --config, not --url.");
      }
      return directory.running().cassandra(localRole);
    }
    CassandraSettings settings = ServiceFile.read(config).cassandra();
    String username = System.getenv("CARDTRAIL_CASSANDRA_USERNAME");
    return username == null
        ? settings
        : settings.withLogin(username, secret("CARDTRAIL_CASSANDRA_PASSWORD", "its password"));
  }

  private ApiClient apiAt(URI address) {
    HttpClient.Builder http = authority == null ? HttpClient.newBuilder() : Trust.only(authority);
    return new ApiClient(address, apiKey(), http);
  }

  private static Secret apiKey() {
    return secret("CARDTRAIL_API_KEY", "an API key of that service");
  }

  private static Secret secret(String variable, String meaning) {
    String value = System.getenv(variable);
    if (value == null || value.isBlank()) {
      throw new CommandFailure("set " + variable + " to " + meaning + ".");
    }
    return new Secret(value.strip());
  }
}
