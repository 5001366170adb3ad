package io.cardtrail.ops;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.cardtrail.schema.CassandraSettings;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;

/** What the operator's commands need from a service's configuration file. */
record ServiceFile(CassandraSettings cassandra, URI url) {
  static ServiceFile read(Path file) {
    try {
      YAMLMapper yaml = new YAMLMapper();
      JsonNode root = yaml.readTree(file.toFile());
      JsonNode connector = root.at("/server/applicationConnectors/0");
      return new ServiceFile(
          yaml.treeToValue(root.get("cassandra"), CassandraSettings.class),
          URI.create(connector.path("type").asText() + "://127.0.0.1:" + connector.path("port")));
    } catch (IOException e) {
      throw new CommandFailure("cannot read " + file, e);
    }
  }
}
