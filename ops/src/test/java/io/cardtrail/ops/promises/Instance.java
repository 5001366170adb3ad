package io.cardtrail.ops.promises;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cardtrail.ops.ApiClient;
import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.cluster.Installation;
import io.cardtrail.ops.cluster.LocalCluster;
import io.cardtrail.ops.cluster.Member;
import io.cardtrail.ops.cluster.Role;
import io.cardtrail.ops.cluster.Yaml;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * One more service process in dc1, with a journal of its own. Its hot tier is off, so each of its
 * reads goes to the blocks.
 */
final class Instance {
  private static final String HOME = "dc1";

  /** The last of the ports that a cluster leaves free between a service and its nodes. */
  private static final int CLOSED_PORT = 9;

  private final LocalCluster cluster;
  private final Member.Service service;
  private final Path dir;
  private Process process;

  /** Instances that run together need different numbers, from 1 to 3. */
  Instance(LocalCluster cluster, int number) throws IOException {
    int port = cluster.shape().basePort() + 2 * number;
    this.cluster = cluster;
    this.service = new Member.Service("dc1-service-" + number, HOME, port, port + 1);
    this.dir = Files.createTempDirectory(cluster.dir(), service.name() + "-");
  }

  Client client() {
    return new Client(at(service.port()), HOME);
  }

  void start() {
    launch(configuration -> {});
    awaitPort();
  }

  /** Starts it where it reaches no Cassandra node, and leaves the nodes to the other tests. */
  void startCutOff() {
    String nowhere = Member.address(cluster.shape().basePort() + CLOSED_PORT);
    launch(
        configuration -> {
          for (JsonNode datacenter : configuration.at("/cassandra/datacenters")) {
            ((ObjectNode) datacenter).putArray("contactPoints").add(nowhere);
          }
        });
    awaitPort();
  }

  void launch(Consumer<ObjectNode> change) {
    ObjectNode configuration = cluster.serviceConfig(service, dir, Role.SERVICE);
    change.accept(configuration.put("hotTier", "0B"));
    Path file = dir.resolve("service.yaml");
    Yaml.write(file, configuration);
    List<String> command = new ArrayList<>(Installation.serviceCommand(file));
    command.add(1, "-XX:TieredStopAtLevel=1");
    try {
      process =
          new ProcessBuilder(command)
              .redirectErrorStream(true)
              .redirectOutput(Redirect.appendTo(dir.resolve("output.log").toFile()))
              .start();
      // An interrupted test run must not leave it behind.
      Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void awaitPort() {
    ApiClient api = at(service.port());
    Eventually.await(
        service.name() + " answers",
        () -> {
          assertThat(process.isAlive()).as(this::output).isTrue();
          try {
            return api.send(api.request("/v1/status")).statusCode() == 200;
          } catch (CommandFailure notYet) {
            return false;
          }
        });
  }

  /** Sends SIGKILL. */
  void kill() throws InterruptedException {
    process.destroyForcibly().waitFor();
  }

  /** Sends SIGTERM, on which it tells the other instances not to wait for it. */
  void stop() throws InterruptedException {
    if (process != null) {
      process.destroy();
      exitStatus();
    }
  }

  int exitStatus() throws InterruptedException {
    if (!process.waitFor(Eventually.PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
      kill();
      throw new AssertionError(service.name() + " did not end: " + output());
    }
    return process.exitValue();
  }

  String output() {
    try {
      return Files.readString(dir.resolve("output.log"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  long corruptBlocksSeen() {
    return at(service.adminPort())
        .getJson("/metrics")
        .requiredAt("/counters/cardtrail.blocks.corrupt/count")
        .asLong();
  }

  private ApiClient at(int port) {
    return new ApiClient(URI.create("http://" + Member.address(port)), cluster.apiKey());
  }
}
