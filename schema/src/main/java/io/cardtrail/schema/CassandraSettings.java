package io.cardtrail.schema;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The {@code cassandra:} block of the configuration. A mistake is an {@link
 * IllegalArgumentException} whose message names the setting.
 *
 * @param username absent, with the password, for a cluster without authentication
 */
public record CassandraSettings(
    String keyspace,
    @Nullable String username,
    @Nullable Secret password,
    @Nullable Tls tls,
    List<Datacenter> datacenters) {

  private static final Pattern KEYSPACE = Pattern.compile("[a-z][a-z0-9_]*");
  private static final Pattern DATACENTER = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.-]*");
  private static final int MAX_KEYSPACE_LENGTH = 48;

  public CassandraSettings {
    require(
        keyspace != null && KEYSPACE.matcher(keyspace).matches(),
        "keyspace must be a lower-case letter followed by lower-case letters, digits and _");
    require((username == null) == (password == null), "username and password go together");
    require(
        datacenters != null
            && datacenters.size() == 2
            && datacenters.get(0) != null
            && datacenters.get(1) != null,
        "datacenters must list exactly two datacenters");
    datacenters = List.copyOf(datacenters);
    require(
        !markerKeyspace(keyspace, datacenters.get(0).name())
            .equals(markerKeyspace(keyspace, datacenters.get(1).name())),
        "datacenters must have names that differ in more than letter case and punctuation");
    for (Datacenter datacenter : datacenters) {
      String own = markerKeyspace(keyspace, datacenter.name());
      require(
          own.length() <= MAX_KEYSPACE_LENGTH,
          "keyspace is too long: %s is over Cassandra's %d characters"
              .formatted(own, MAX_KEYSPACE_LENGTH));
    }
  }

  /**
   * One of the two datacenters.
   *
   * @param name as {@code nodetool status} spells it
   * @param contactPoints {@code host:port} of some of its nodes
   * @param addresses where to reach a node, by the {@code host:port} that it advertises
   */
  public record Datacenter(
      String name, int replicas, List<String> contactPoints, Map<String, String> addresses) {

    public Datacenter {
      require(
          name != null && DATACENTER.matcher(name).matches(),
          "datacenters: each needs a name of letters, digits and _ . -");
      require(replicas >= 1, "datacenters: replicas of " + name + " must be at least 1");
      require(
          contactPoints != null && !contactPoints.isEmpty(),
          "datacenters: contactPoints of " + name + " must list at least one host:port");
      contactPoints.forEach(Addresses::parse);
      contactPoints = List.copyOf(contactPoints);
      if (addresses == null) {
        addresses = Map.of();
      }
      addresses.keySet().forEach(Addresses::parse);
      addresses.values().forEach(Addresses::parse);
      addresses = Map.copyOf(addresses);
    }
  }

  /**
   * TLS to the nodes. Their certificates must name the host or address that they are reached by.
   *
   * @param trustStore the path of a PKCS #12 or JKS file
   */
  public record Tls(String trustStore, Secret trustStorePassword) {
    public Tls {
      require(
          trustStore != null && trustStorePassword != null,
          "tls needs trustStore and trustStorePassword");
    }
  }

  public Datacenter datacenter(String name) {
    return datacenters.stream()
        .filter(datacenter -> datacenter.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "datacenter %s is not one of %s"
                        .formatted(name, String.join(" and ", datacenterNames()))));
  }

  public List<String> datacenterNames() {
    return datacenters.stream().map(Datacenter::name).toList();
  }

  /** The keyspace that is replicated only in this datacenter and holds its marker. */
  public String markerKeyspace(String datacenter) {
    return markerKeyspace(keyspace, datacenter);
  }

  private static String markerKeyspace(String keyspace, String datacenter) {
    return keyspace + "_" + datacenter.toLowerCase(Locale.ROOT).replace('-', '_').replace('.', '_');
  }

  public CassandraSettings withKeyspace(String other) {
    return new CassandraSettings(other, username, password, tls, datacenters);
  }

  public CassandraSettings withLogin(String role, Secret rolePassword) {
    return new CassandraSettings(keyspace, role, rolePassword, tls, datacenters);
  }

  private static void require(boolean holds, String rule) {
    if (!holds) {
      throw new IllegalArgumentException("cassandra." + rule);
    }
  }
}
