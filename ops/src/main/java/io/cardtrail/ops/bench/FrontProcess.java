package io.cardtrail.ops.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cardtrail.ops.bench.load.Endpoint;
import io.cardtrail.ops.bench.load.Request;
import io.cardtrail.ops.bench.load.SocketClient;
import io.cardtrail.ops.bench.stores.PeerService;
import io.cardtrail.ops.bench.stores.Program;
import io.cardtrail.ops.bench.stores.Site;
import io.cardtrail.ops.bench.stores.Store;
import io.cardtrail.ops.cluster.Installation;
import io.cardtrail.ops.cluster.LocalCluster;
import io.cardtrail.ops.cluster.Member;
import io.cardtrail.ops.cluster.Role;
import io.cardtrail.ops.cluster.Yaml;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The JVM that answers HTTP for a store. Every store's has the service's options and settings. */
final class FrontProcess implements Closeable {
  private final Store store;
  private final Endpoint endpoint;
  private final Path config;
  private final List<String> options;
  private Program program;
  private boolean warm;

  FrontProcess(LocalCluster cluster, Store store, Site site, String datacenter, boolean hotTier)
      throws IOException {
    this.store = store;
    endpoint = new Endpoint(Program.freePort(), cluster.apiKey());
    String name = datacenter + (hotTier ? "" : "-cold");
    Path directory = site.directory().resolve(name);
    // Nothing calls the admin port, so any will do.
    Member.Service service = new Member.Service(name, datacenter, endpoint.port(), 0);
    ObjectNode yaml = cluster.serviceConfig(service, directory, Role.ADMIN);
    yaml.withObject("/cassandra").put("keyspace", site.cassandra().keyspace());
    if (!hotTier) {
      yaml.put("hotTier", "0B");
    }
    config = directory.resolve("service.yaml");
    Yaml.write(config, yaml);
    options = new ArrayList<>(Installation.serviceOptions());
    options.addAll(PeerService.options(store, site));
    program = launch();
  }

  Endpoint endpoint() {
    return endpoint;
  }

  /** Returns true once for each start of the JVM. */
  boolean takeFirstWarmUp() {
    boolean first = !warm;
    warm = true;
    return first;
  }

  void restart() throws IOException {
    program.close();
    warm = false;
    program = launch();
  }

  private Program launch() throws IOException {
    ProcessBuilder command =
        Program.java(options, store.application(), "server", config.toString());
    return new Program("the front of " + store.name(), command, config.resolveSibling("output.log"))
        .awaitReady(this::answers);
  }

  /** Asks for something that reaches no store, so that no read is warmed by it. */
  private boolean answers() {
    try (SocketClient client = new SocketClient(List.of(endpoint))) {
      client.send(Request.get("/v1/latency"));
      return true;
    } catch (IOException starting) {
      return false;
    }
  }

  @Override
  public void close() {
    program.close();
  }
}
