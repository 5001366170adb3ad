package io.cardtrail.service.app;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.node.TextNode;
import io.cardtrail.schema.CassandraSettings;
import io.cardtrail.schema.Secret;
import io.cardtrail.service.domain.CardTokens;
import io.cardtrail.service.http.ApiKeys;
import io.cardtrail.service.http.Front;
import io.cardtrail.service.http.Limits;
import io.dropwizard.core.Configuration;
import io.dropwizard.core.cli.ServerCommand;
import io.dropwizard.core.server.ServerFactory;
import io.dropwizard.logging.common.DefaultLoggingFactory;
import io.dropwizard.util.DataSize;
import io.dropwizard.util.Duration;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The service's YAML file. Each method checks the settings that it uses, and a mistake is an {@link
 * IllegalArgumentException} whose message names the setting.
 */
public final class ServiceConfiguration extends Configuration {
  /** The datacenter that this instance prefers. */
  @JsonProperty private @Nullable String datacenter;

  @JsonProperty private @Nullable CassandraSettings cassandra;

  /** Turns card numbers into tokens. The same for every instance, for the life of the keyspace. */
  @JsonProperty private @Nullable Secret cardKey;

  /** Lines of {@code KEY scope,scope}, read again every second. */
  @JsonProperty private @Nullable String apiKeysFile;

  @JsonProperty private @Nullable Journal journal;

  /** Heap for the days of recently read cards. 0B turns the hot tier off. */
  @JsonProperty private @Nullable DataSize hotTier = DataSize.mebibytes(384);

  /** Reads that take longer are counted as over budget. */
  @JsonProperty private @Nullable Duration readBudget = Duration.milliseconds(120);

  @JsonProperty private @Nullable Limits limits = Limits.DEFAULT;

  /** Allows plain HTTP beyond loopback. */
  @JsonProperty private boolean tlsEndsAtProxy;

  /** Where accepted writes wait, and how much of the disk they may take (default 4GiB). */
  record Journal(@Nullable String directory, @Nullable DataSize maxSize) {}

  public ServiceConfiguration() {
    super.setServerFactory(new ServerSettings());
  }

  @Override
  @JsonProperty("server")
  @JsonTypeInfo(use = JsonTypeInfo.Id.NONE)
  @JsonDeserialize(as = ServerSettings.class)
  public void setServerFactory(ServerFactory factory) {
    super.setServerFactory(factory);
  }

  public CassandraSettings cassandra() {
    return required("cassandra", cassandra);
  }

  public String datacenter() {
    return cassandra().datacenter(required("datacenter", datacenter)).name();
  }

  public Front.Settings front() {
    if (!tlsEndsAtProxy) {
      server().requireTlsBeyondLoopback();
    }
    java.time.Duration budget = required("readBudget", readBudget).toJavaDuration();
    require(!budget.isZero(), "readBudget must be more than 0ms");
    return new Front.Settings(
        tokens(),
        new ApiKeys(Path.of(required("apiKeysFile", apiKeysFile))),
        budget,
        required("limits", limits));
  }

  ServerSettings server() {
    return (ServerSettings) getServerFactory();
  }

  Core.Settings core() {
    Journal disk = required("journal.directory", journal);
    DataSize maxSize = disk.maxSize() == null ? DataSize.gibibytes(4) : disk.maxSize();
    require(maxSize.toBytes() > 0, "journal.maxSize must be more than 0B");
    DataSize hot = required("hotTier", hotTier);
    DataSize heap = DataSize.bytes(Runtime.getRuntime().maxMemory());
    require(
        hot.toBytes() <= heap.toBytes() / 3 * 2,
        "hotTier (%d MiB) may take at most two thirds of the heap (%d MiB): lower it, or raise -Xmx"
            .formatted(hot.toMebibytes(), heap.toMebibytes()));
    return new Core.Settings(
        datacenter(),
        cassandra(),
        tokens().keyCheck(),
        Path.of(required("journal.directory", disk.directory())),
        maxSize.toBytes(),
        hot.toBytes());
  }

  /** Sets the levels of libraries that say too much. One that the file names is left alone. */
  void quietenLibraries() {
    if (!(getLoggingFactory() instanceof DefaultLoggingFactory logging)) {
      return;
    }
    Map<String, JsonNode> levels = new HashMap<>(logging.getLoggers());
    if (levels.keySet().stream().noneMatch(name -> name.startsWith("com.datastax"))) {
      // Several lines at each try to connect, twice a second for as long as an outage lasts.
      levels.put("com.datastax.oss.driver", TextNode.valueOf("WARN"));
      levels.put(
          "com.datastax.oss.driver.internal.core.control.ControlConnection",
          TextNode.valueOf("ERROR"));
    }
    if (logging.getLevel().matches("(?i)DEBUG|TRACE|ALL")) {
      // Below INFO, Jetty logs requests with their keys and card numbers.
      levels.putIfAbsent("org.eclipse.jetty", TextNode.valueOf("INFO"));
    }
    // A failed start is reported once, by the command's onError.
    levels.putIfAbsent(ServerCommand.class.getName(), TextNode.valueOf("OFF"));
    logging.setLoggers(levels);
  }

  private CardTokens tokens() {
    return new CardTokens(required("cardKey", cardKey).reveal());
  }

  private static <T> T required(String setting, @Nullable T value) {
    if (value == null || "".equals(value)) {
      throw new IllegalArgumentException(setting + " needs a value");
    }
    return value;
  }

  private static void require(boolean holds, String rule) {
    if (!holds) {
      throw new IllegalArgumentException(rule);
    }
  }
}
