package io.cardtrail.service.simulation;

import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.DatacenterState;
import io.cardtrail.service.domain.Days;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Version;
import io.cardtrail.service.failover.Failover;
import io.cardtrail.service.simulation.Network.Call;
import io.cardtrail.service.simulation.Network.Site;
import io.cardtrail.service.store.Head;
import io.cardtrail.service.store.IndexUpdate;
import io.cardtrail.service.store.InstanceReport;
import io.cardtrail.service.store.Reach;
import io.cardtrail.service.store.Stamps;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;

/** Instances on a simulated network, with time, and what operators and bad luck do to them. */
final class Deployment {
  static final int TODAY = 20_000;

  /** Long enough for a silent datacenter to count as down. */
  static final int OUTAGE_TICKS = 62;

  static final String WRITE = "write";
  static final String DRAIN = "drain";
  static final String ROLL_CALL = "roll call";
  static final String PACK = "pack";
  private static final int TICKS_PER_ROLL_CALL = 20;

  final Network network;
  final Fault fault;
  final Promises promises = new Promises();
  final List<Instance> instances = new ArrayList<>();
  private long millis = Days.startOf(TODAY) + Days.MILLIS / 2;

  Deployment(Random random, Fault fault) {
    this.network = new Network(random);
    this.fault = fault;
    network.onApply = promises::applied;
    network.onWrite = promises::written;
  }

  InstantSource clock() {
    return () -> Instant.ofEpochMilli(millis);
  }

  Instance add(int site, long hotTierBytes, int journalCapacity) {
    String name = String.valueOf((char) ('A' + instances.size()));
    Instance instance =
        new Instance(name, network.sites.get(site), this, hotTierBytes, journalCapacity);
    instances.add(instance);
    start(instance);
    return instance;
  }

  List<Instance> running() {
    return instances.stream().filter(Instance::isRunning).toList();
  }

  void start(Instance instance) {
    network.sites.forEach(site -> promises.sawAway(instance, site.name));
    instance.boot();
    instance.engine.rollCall().tick();
  }

  void kill(Instance instance) {
    network.scheduler.kill(label -> label.process().equals(instance.name));
    instance.die();
  }

  /** Whether a job needs a lock that a paused task may hold. */
  boolean wouldWait(Instance instance, String job) {
    List<String> rivals =
        switch (job) {
          // An eviction is reported under the roll call's lock.
          case DRAIN, ROLL_CALL ->
              instance.journal.canFill() ? List.of(DRAIN, ROLL_CALL) : List.of(job);
          case WRITE, PACK -> List.of(job);
          default -> List.of();
        };
    return network.scheduler.anyPaused(
        label -> label.process().equals(instance.name) && rivals.contains(label.job()));
  }

  /** Lets time pass. Probes go out, and in a long wait so do reports, but nothing drains. */
  void pass(int ticks) {
    for (int tick = 1; tick <= ticks; tick++) {
      millis += Failover.TICK.toMillis();
      for (Instance instance : running()) {
        instance.engine.failover().tick();
        if (tick % TICKS_PER_ROLL_CALL == 0 && !wouldWait(instance, ROLL_CALL)) {
          instance.engine.rollCall().tick();
        }
      }
    }
    for (Instance instance : running()) {
      for (Site site : network.sites) {
        if (!network.connects(instance.home, site)
            && instance.stateOf(site) == DatacenterState.DOWN) {
          promises.sawAway(instance, site.name);
        }
      }
    }
  }

  /** No request lasts as long as it takes to start an empty datacenter. Background work may. */
  void wipe(Site site) {
    site.alive = false;
    network.scheduler.finish(label -> !List.of(PACK, DRAIN).contains(label.job()));
    pass(OUTAGE_TICKS);
    fault.wipe(network, site);
    promises.wiped(site.name);
    site.alive = true;
  }

  /** What {@code cardtrail repair} does. It needs the whole cluster, and takes a while. */
  void repair() {
    double timeouts = network.timeouts;
    network.timeouts = 0;
    Call everywhere = new Call(network.sites.get(0), network.sites.get(0), Reach.EVERY);
    List<InstanceReport> before = new SimulatedStore(network, everywhere).reports();
    network.scheduler.finish(label -> label.job().equals(ROLL_CALL));
    pass(TICKS_PER_ROLL_CALL);
    network.exchangeEverything();
    network.sites.stream()
        .filter(site -> site.marker == null)
        .forEach(site -> site.marker = network.newMarker());
    network.write(everywhere, before.stream().map(SimulatedStore::repairedThrough).toList());
    // The command always does this. Here it must not cover for a drain that misses a conflict.
    if (before.stream().anyMatch(report -> !report.evictions().isEmpty())) {
      settleConflicts(new SimulatedStore(network, everywhere));
    }
    network.timeouts = timeouts;
  }

  private void settleConflicts(SimulatedStore store) {
    List<CardId> keys =
        network
            .sites
            .get(0)
            .data
            .valuesOf(Replica.Table.IDS)
            .map(row -> ((Recorded) row).transaction().key())
            .toList();
    store
        .versions(keys)
        .forEach(
            (key, versions) -> {
              if (versions.size() > 1) {
                store.keep(key, versions, Collections.min(versions, Version.PRECEDENCE));
                store.listConflict(key, versions.size());
                Set<Integer> days = versions.stream().map(Version::day).collect(Collectors.toSet());
                String writer = Stamps.writer("audit", "dc1");
                Head head =
                    new Head(
                        Head.lane(writer, "fix"), network.nextTimestamp(), Collections.max(days));
                store.writeIndex(
                    List.of(
                        new IndexUpdate(key.card(), List.of(), days, writer, head.stamp(), head)));
              }
            });
  }

  /** Runs every instance's background work for some rounds, with nothing else going on. */
  void work(int rounds) {
    for (int round = 0; round < rounds; round++) {
      millis += 5000;
      pass(2);
      running().forEach(instance -> instance.engine.drain().step());
      running().forEach(instance -> instance.engine.rollCall().tick());
      running().forEach(instance -> instance.engine.packer().step());
    }
  }

  /** Ends every fault. Repairs only when an instance says that it must be done. */
  void mend() {
    network.timeouts = 0;
    network.linked = true;
    network.sites.forEach(site -> site.alive = true);
    network.scheduler.finish(label -> true);
    instances.stream().filter(instance -> !instance.isRunning()).forEach(this::start);
    work(5);
    if (instances.stream()
        .flatMap(instance -> instance.engine.failover().standing().datacenters().stream())
        .anyMatch(
            member ->
                member.reason() != null && member.reason().endsWith("; run cardtrail repair"))) {
      repair();
      work(5);
    }
  }
}
