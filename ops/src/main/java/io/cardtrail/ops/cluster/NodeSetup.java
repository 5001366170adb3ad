package io.cardtrail.ops.cluster;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cardtrail.ops.cluster.Member.Node;
import io.cardtrail.schema.CassandraSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Turns {@code datacenters/} into one local node's files and command. */
record NodeSetup(LocalCluster cluster, Node node) {
  /** Writes the node's files, and returns the command that starts it. */
  List<String> prepare() {
    Path dir = cluster.dirOf(node);
    Path yaml = dir.resolve("cassandra.yaml");
    Path rack = dir.resolve("cassandra-rackdc.properties");
    Path roles = dir.resolve("roles.json");
    Yaml.write(yaml, settings());
    Disk.write(
        rack,
        Disk.read(cluster.shipped(node.datacenter(), "cassandra-rackdc.properties"))
            .replaceFirst("(?m)^dc=.*", "dc=" + node.datacenter()));
    Disk.write(roles, roles().toString());

    List<String> command = javaCommand();
    command.addAll(
        List.of(
            "@" + Installation.configuration("local/node.options"),
            "-javaagent:" + memoryMeter(),
            "-Dcassandra.config=" + yaml.toUri(),
            "-Dcassandra-rackdc.properties=" + rack.toUri(),
            "-Dcassandra.storagedir=" + storage(),
            "-Dcassandra.logdir=" + dir,
            "-Dcassandra.triggers_dir=" + dir.resolve("triggers"),
            "-Dcassandra.jmx.local.port=" + node.jmxPort(),
            "-Dcom.sun.management.jmxremote.rmi.port=" + node.jmxPort(),
            "-Dcassandra.system_auth.default_rf=" + cluster.shape().allNodes().size(),
            "-cp",
            Installation.classPath("datacenters"),
            "io.cardtrail.node.LocalNode",
            cluster.link().file().toString(),
            remoteStoragePorts(),
            roles.toString(),
            Integer.toString(cluster.shape().allNodes().size())));
    return command;
  }

  /** Holds all that the node stores: tables, commit log and hints. */
  Path storage() {
    return cluster.dirOf(node).resolve("storage");
  }

  List<String> nodetoolCommand(List<String> arguments) {
    List<String> command = javaCommand();
    command.addAll(
        List.of(
            "-Xmx256m",
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Dcardtrail.log=ERROR",
            "-cp",
            Installation.classPath("datacenters"),
            "org.apache.cassandra.tools.NodeTool",
            "--host",
            Member.HOST,
            "--port",
            Integer.toString(node.jmxPort()),
            // Local nodes differ only in their ports.
            "--print-port"));
    command.addAll(arguments);
    return command;
  }

  private static List<String> javaCommand() {
    return new ArrayList<>(
        List.of(
            Installation.java(),
            "@" + Installation.configuration("local/modules.options"),
            "-Dlogback.configurationFile=" + Installation.configuration("local/logback.xml")));
  }

  private static String memoryMeter() {
    return Installation.jars("datacenters").stream()
        .filter(jar -> Path.of(jar).getFileName().toString().startsWith("jamm-"))
        .findFirst()
        .orElseThrow();
  }

  private String remoteStoragePorts() {
    Shape shape = cluster.shape();
    return shape.nodesOf(shape.other(node.datacenter())).stream()
        .map(remote -> Integer.toString(remote.storagePort()))
        .collect(Collectors.joining(","));
  }

  private ObjectNode settings() {
    ObjectNode yaml = Yaml.read(Installation.configuration("cassandra.yaml"));
    yaml.setAll(Yaml.read(Installation.configuration("local/cassandra.yaml")));
    yaml.put("initial_token", Long.toString(node.token()))
        .put("storage_port", node.storagePort())
        .put("native_transport_port", node.cqlPort());
    String seeds =
        cluster.shape().allNodes().stream()
            .map(seed -> Member.address(seed.storagePort()))
            .collect(Collectors.joining(","));
    yaml.putArray("seed_provider")
        .addObject()
        .put("class_name", "org.apache.cassandra.locator.SimpleSeedProvider")
        .putArray("parameters")
        .addObject()
        .put("seeds", seeds);
    for (String block : List.of("client_encryption_options", "server_encryption_options")) {
      if (cluster.shape().tls()) {
        useOwnStores(yaml.withObjectProperty(block));
      } else {
        yaml.remove(block);
      }
    }
    return yaml;
  }

  private void useOwnStores(ObjectNode options) {
    Certificates certificates = cluster.certificates();
    options
        .put("keystore", certificates.keyStore().toString())
        .put("keystore_password", certificates.password())
        .put("truststore", certificates.trustStore().toString())
        .put("truststore_password", certificates.password());
  }

  private ObjectNode roles() {
    ObjectNode file = JsonNodeFactory.instance.objectNode();
    for (Role role : Role.values()) {
      ObjectNode grants =
          file.withArray("roles")
              .addObject()
              .put("name", role.username())
              .put("password", cluster.secrets().get(role.username()).reveal())
              .put("superuser", role == Role.ADMIN)
              .putObject("grants");
      grantsOf(role)
          .forEach((keyspace, rights) -> rights.forEach(grants.putArray("data/" + keyspace)::add));
    }
    return file;
  }

  private Map<String, List<String>> grantsOf(Role role) {
    Map<String, List<String>> grants = new HashMap<>();
    if (role != Role.ADMIN) {
      CassandraSettings settings = cluster.cassandra(role);
      grants.put(
          settings.keyspace(),
          role == Role.SERVICE ? List.of("SELECT", "MODIFY") : List.of("SELECT"));
      for (String datacenter : settings.datacenterNames()) {
        grants.put(settings.markerKeyspace(datacenter), List.of("SELECT"));
      }
    }
    if (role == Role.READER) {
      grants.put("system_traces", List.of("SELECT"));
    }
    return grants;
  }
}
