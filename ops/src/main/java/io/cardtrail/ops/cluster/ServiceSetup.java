package io.cardtrail.ops.cluster;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cardtrail.ops.cluster.Member.Node;
import io.cardtrail.ops.cluster.Member.Service;
import java.nio.file.Path;
import java.util.List;

/** Turns {@code datacenters/} into the configuration of a service on a local cluster. */
record ServiceSetup(LocalCluster cluster, Service service, Path dir, Role role) {
  /** Writes the configuration, and returns the command that starts the service. */
  List<String> prepare() {
    Path file = dir.resolve("service.yaml");
    Yaml.write(file, configuration());
    return Installation.serviceCommand(file);
  }

  ObjectNode configuration() {
    Secrets secrets = cluster.secrets();
    ObjectNode yaml = Yaml.read(cluster.shipped(service.datacenter(), "service.yaml"));
    yaml.put("datacenter", service.datacenter())
        .put("cardKey", secrets.reference(Secrets.CARD_KEY))
        .put("apiKeysFile", secrets.apiKeysFile().toString());
    yaml.withObject("/journal").put("directory", dir.resolve("journal").toString());
    listen(yaml.withObject("/server"));

    ObjectNode cassandra = yaml.withObject("/cassandra");
    cassandra
        .put("keyspace", LocalCluster.KEYSPACE)
        .put("username", role.username())
        .put("password", secrets.reference(role.username()))
        .remove("tls");
    if (cluster.shape().tls()) {
      cassandra
          .putObject("tls")
          .put("trustStore", cluster.certificates().trustStore().toString())
          .put("trustStorePassword", secrets.reference(Secrets.STORE_PASSWORD));
    }
    ArrayNode datacenters = cassandra.putArray("datacenters");
    cluster.shape().datacenters().forEach(name -> describe(name, datacenters.addObject()));
    return yaml;
  }

  private void listen(ObjectNode server) {
    connector(server.putArray("adminConnectors"), service.adminPort());
    ObjectNode application = connector(server.putArray("applicationConnectors"), service.port());
    if (cluster.shape().tls()) {
      application
          .put("type", "https")
          .put("keyStorePath", cluster.certificates().keyStore().toString())
          .put("keyStorePassword", cluster.secrets().reference(Secrets.STORE_PASSWORD));
    }
  }

  private static ObjectNode connector(ArrayNode connectors, int port) {
    return connectors
        .addObject()
        .put("type", "http")
        .put("bindHost", Member.HOST)
        .put("port", port);
  }

  private void describe(String name, ObjectNode datacenter) {
    datacenter.put("name", name).put("replicas", cluster.shape().nodes());
    for (Node node : cluster.shape().nodesOf(name)) {
      String address = Member.address(node.cqlPort());
      datacenter.withArray("contactPoints").add(address);
      if (!name.equals(service.datacenter())) {
        datacenter.withObject("/addresses").put(address, Member.address(node.linkPort()));
      }
    }
  }
}
