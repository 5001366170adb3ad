package io.cardtrail.ops.bench;

import com.datastax.oss.driver.api.core.CqlSession;
import com.google.common.io.Closer;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.bench.stores.Site;
import io.cardtrail.ops.bench.stores.Store;
import io.cardtrail.ops.bench.workloads.Workload;
import io.cardtrail.ops.bench.workloads.Workload.Trait;
import io.cardtrail.ops.bench.workloads.Workloads;
import io.cardtrail.ops.cluster.LocalCluster;
import io.cardtrail.ops.cluster.Role;
import io.cardtrail.ops.cluster.Yaml;
import io.cardtrail.schema.CassandraSettings;
import io.cardtrail.schema.Schema;
import io.cardtrail.schema.Sessions;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The benchmark's folder and keyspace on a local cluster, and the processes of one run. */
final class Workbench implements Closeable {
  private record FrontKey(String store, int region, boolean hotTier) {}

  private final LocalCluster cluster;
  private final Settings settings;
  private final Consumer<String> progress;
  private final Path directory;
  private final Path savedFile;
  private final Closer running = Closer.create();
  private final Map<String, Site> sites = new HashMap<>();
  private final Map<FrontKey, FrontProcess> fronts = new HashMap<>();

  Workbench(LocalCluster cluster, Settings settings, Consumer<String> progress) {
    this.cluster = cluster;
    this.settings = settings;
    this.progress = progress;
    directory = cluster.dir().resolve("bench");
    savedFile = directory.resolve("data.yaml");
  }

  /** Takes the folder for this run, and returns the workloads on its data. */
  Workloads open(boolean fresh) throws IOException {
    if (cluster.shape().tls()) {
      throw new CommandFailure("the benchmark needs a cluster that was made without --tls.");
    }
    FileChannel lock =
        FileChannel.open(
            cluster.dir().resolve("bench.lock"),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE);
    if (running.register(lock).tryLock() == null) {
      throw new CommandFailure("another benchmark is running on this cluster.");
    }
    if (fresh && Files.exists(savedFile)) {
      erase();
    }
    if (!Files.exists(savedFile)) {
      Yaml.write(savedFile, SavedData.create());
    }
    Schema.migrate(cassandra(), progress);
    SavedData saved = SavedData.read(savedFile);
    String runName = Long.toString(Math.floorMod(System.currentTimeMillis(), 1L << 35), 32);
    return new Workloads(settings.cards(), saved.seed(), saved.endDay(), saved.liveName(), runName);
  }

  /** Starts a store's server. Called for all of them first, so that a missing one fails early. */
  Site start(Store store) throws IOException, InterruptedException {
    Site site = sites.get(store.name());
    if (site == null) {
      site = new Site(Files.createDirectories(directory.resolve(store.name())), cassandra());
      running.register(store.start(site));
      sites.put(store.name(), site);
    }
    return site;
  }

  List<Result> run(Workload workload, List<Store> stores) throws IOException, InterruptedException {
    List<Contender> contenders = new ArrayList<>();
    for (Store store : stores) {
      List<FrontProcess> regions = new ArrayList<>();
      for (int region : workload.regions()) {
        regions.add(front(store, region, workload));
      }
      contenders.add(new Contender(store, start(store), front(store, 0, workload), regions));
    }
    Trial trial = new Trial(workload, contenders, settings, progress);
    if (workload.is(Trait.IMPORT)) {
      return new ImportTiming(trial, directory).run();
    }
    List<Result> results =
        workload.is(Trait.RESTART) ? new RestartTiming(trial).run() : new SteadyTiming(trial).run();
    noteGrowth(workload, results);
    return results;
  }

  private FrontProcess front(Store store, int region, Workload workload)
      throws IOException, InterruptedException {
    FrontKey key =
        new FrontKey(
            store.name(), region, !(store.hasHotTier() && workload.is(Trait.HOT_TIER_OFF)));
    FrontProcess front = fronts.get(key);
    if (front == null) {
      String datacenter = cluster.shape().datacenters().get(region);
      progress.accept("Starting a front for " + store.name() + " in " + datacenter);
      front =
          running.register(
              new FrontProcess(cluster, store, start(store), datacenter, key.hotTier()));
      fronts.put(key, front);
    }
    return front;
  }

  private void noteGrowth(Workload workload, List<Result> results) throws IOException {
    SavedData saved = SavedData.read(savedFile);
    if (workload.data().name().equals(saved.liveName())) {
      double fastest = results.stream().mapToDouble(Result::perSecond).max().orElseThrow();
      double seconds =
          settings.length().multipliedBy(2).plus(settings.warmUp()).toMillis() / 1000.0;
      long rows = Math.round(fastest * seconds * workload.traffic().rowsWritten());
      Yaml.write(savedFile, saved.withLiveRows(rows, settings.cards()));
    }
  }

  private void erase() throws IOException {
    progress.accept("Deleting the data of earlier runs");
    CassandraSettings cassandra = cassandra();
    try (CqlSession session = Sessions.openAny(cassandra)) {
      session.execute("DROP KEYSPACE IF EXISTS " + cassandra.keyspace());
      for (String datacenter : cassandra.datacenterNames()) {
        session.execute("DROP KEYSPACE IF EXISTS " + cassandra.markerKeyspace(datacenter));
      }
    }
    for (Store store : Store.all()) {
      store.erase(directory.resolve(store.name()));
    }
    MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
  }

  private CassandraSettings cassandra() throws IOException {
    return cluster.cassandra(Role.ADMIN).withKeyspace(SavedData.read(savedFile).keyspace());
  }

  /** Stops what was started, the last first. */
  @Override
  public void close() throws IOException {
    running.close();
  }
}
