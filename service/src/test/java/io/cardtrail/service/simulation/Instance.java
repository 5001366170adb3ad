package io.cardtrail.service.simulation;

import com.codahale.metrics.MetricRegistry;
import io.cardtrail.service.domain.DatacenterState;
import io.cardtrail.service.engine.Engine;
import io.cardtrail.service.failover.Standing;
import io.cardtrail.service.simulation.Network.Site;
import io.cardtrail.service.store.Datacenter;
import io.cardtrail.service.store.IndexUpdate;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;

/** One service: the real engine, on a journal that outlives it and a clock that is a little off. */
final class Instance {
  final String name;
  final Site home;
  final Network network;
  final MemoryJournal journal;
  final List<? extends Datacenter> datacenters;
  final InstantSource clock;
  private final long hotTierBytes;

  /** For faults that send an update twice. */
  final List<IndexUpdate> updatesSent = new ArrayList<>();

  /** Null while the process is down. */
  Engine engine;

  Instance(String name, Site home, Deployment deployment, long hotTierBytes, int journalCapacity) {
    this.network = deployment.network;
    this.name = name;
    this.home = home;
    this.hotTierBytes = hotTierBytes;
    this.clock =
        InstantSource.offset(
            deployment.clock(), Duration.ofMillis(network.random.nextInt(-300, 300)));
    this.journal = deployment.fault.journal(this, journalCapacity);
    this.datacenters =
        network.sites.stream()
            .map(
                site ->
                    new SimulatedDatacenter(
                        network, home, site, call -> deployment.fault.stores.open(this, call)))
            .toList();
  }

  void boot() {
    engine =
        Engine.wire(
            home.name, datacenters, journal, hotTierBytes, () -> name, new MetricRegistry(), clock);
    engine.failover().tick();
  }

  void die() {
    engine = null;
    journal.close();
  }

  boolean isRunning() {
    return engine != null;
  }

  DatacenterState stateOf(Site site) {
    return engine.failover().standing().datacenters().stream()
        .filter(member -> member.name().equals(site.name))
        .map(Standing.Member::state)
        .findAny()
        .orElseThrow();
  }

  @Override
  public String toString() {
    return name;
  }
}
