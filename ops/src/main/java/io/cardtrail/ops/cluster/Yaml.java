package io.cardtrail.ops.cluster;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.cardtrail.ops.CommandFailure;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** Reads and writes the configuration files of a local cluster. */
public final class Yaml {
  private static final YAMLMapper MAPPER =
      YAMLMapper.builder().disable(YAMLGenerator.Feature.SPLIT_LINES).build();

  private Yaml() {}

  public static ObjectNode read(Path file) {
    return read(file, ObjectNode.class);
  }

  static <T> T read(Path file, Class<T> type) {
    try {
      return MAPPER.readValue(Disk.read(file), type);
    } catch (JsonProcessingException e) {
      throw new CommandFailure(file + " is damaged: " + e.getOriginalMessage(), e);
    }
  }

  /** Writes a file that only its owner can read. */
  public static void write(Path file, Object value) {
    try {
      Disk.write(file, MAPPER.writeValueAsString(value));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
