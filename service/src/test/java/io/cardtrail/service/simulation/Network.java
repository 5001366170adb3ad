package io.cardtrail.service.simulation;

import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.simulation.Replica.Cell;
import io.cardtrail.service.simulation.Replica.Mutation;
import io.cardtrail.service.simulation.Replica.Partition;
import io.cardtrail.service.store.Reach;
import io.cardtrail.service.store.StoreFailure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Two datacenters and the link between them. It promises no more than Cassandra does: replication
 * lags, reorders and can be dropped, no write is atomic, and one that failed may show at any time.
 */
final class Network {
  /** One datacenter. Its replicas act as one, since any two of its quorums overlap. */
  static final class Site {
    final String name;
    final Replica data = new Replica();
    UUID marker;
    boolean alive = true;

    Site(String name, UUID marker) {
      this.name = name;
      this.marker = marker;
    }
  }

  /** A client in {@code home} that asks {@code coordinator}. */
  record Call(Site home, Site coordinator, Reach reach) {}

  private record InFlight(Site from, Site to, Mutation mutation) {}

  final Random random;
  final Scheduler scheduler;
  final List<Site> sites;
  boolean linked = true;

  /** The share of operations that time out although their datacenters are there. */
  double timeouts;

  /** Whether answers come in smaller pieces than were asked for, as they do on much data. */
  boolean crowded;

  /** The rows that Cassandra will never take. */
  Predicate<Transaction> rejects = row -> false;

  Consumer<Mutation> onApply = mutation -> {};
  BiConsumer<Call, Mutation> onWrite = (call, mutation) -> {};
  private final List<InFlight> inFlight = new ArrayList<>();
  private long lastTimestamp;
  private int repairs;

  Network(Random random) {
    this.random = random;
    this.scheduler = new Scheduler(random);
    this.sites = List.of(new Site("dc1", newMarker()), new Site("dc2", newMarker()));
  }

  UUID newMarker() {
    return new UUID(random.nextLong(), random.nextLong());
  }

  /** What a write gets that names no timestamp of its own. */
  long nextTimestamp() {
    return ++lastTimestamp;
  }

  Site other(Site site) {
    return sites.get(1 - sites.indexOf(site));
  }

  boolean connects(Site from, Site to) {
    return to.alive && (from == to || linked);
  }

  boolean isWhole() {
    return linked && sites.stream().allMatch(site -> site.alive);
  }

  Map<Object, Cell> read(Call call, Partition partition) {
    reach(call);
    Map<Object, Cell> cells = call.coordinator().data.read(partition);
    if (call.reach() == Reach.EVERY) {
      other(call.coordinator())
          .data
          .read(partition)
          .forEach((column, cell) -> cells.merge(column, cell, Cell::later));
      // Read repair, which moves data without a new stamp. Nothing may depend on it.
      if (random.nextBoolean()) {
        cells.forEach(
            (column, cell) ->
                sites.forEach(site -> apply(site, new Mutation(partition, column, cell))));
      }
    }
    scheduler.step();
    return cells;
  }

  void write(Call call, List<Mutation> mutations) {
    reach(call);
    Site from = call.coordinator();
    List<InFlight> awaited = new ArrayList<>();
    for (Mutation mutation : mutations) {
      onWrite.accept(call, mutation);
      awaited.add(new InFlight(from, from, mutation));
      (call.reach() == Reach.EVERY ? awaited : inFlight)
          .add(new InFlight(from, other(from), mutation));
    }
    Collections.shuffle(awaited, random);
    int gap = random.nextInt(awaited.size() + 1);
    List<InFlight> rest = awaited.subList(gap, awaited.size());
    awaited.subList(0, gap).forEach(part -> apply(part.to(), part.mutation()));
    inFlight.addAll(rest);
    int repairsBefore = repairs;
    reach(call);
    if (repairs != repairsBefore) {
      throw new StoreFailure.Unavailable("a write times out long before a repair ends");
    }
    inFlight.removeAll(rest);
    rest.forEach(part -> apply(part.to(), part.mutation()));
    scheduler.step();
  }

  /** Fails as a call does that gets no quorum. */
  void reach(Call call) {
    scheduler.step();
    boolean there =
        connects(call.home(), call.coordinator()) && (call.reach() == Reach.ONE || isWhole());
    if (!there || random.nextDouble() < timeouts) {
      throw new StoreFailure.Unavailable(call.coordinator().name + " gave no quorum");
    }
  }

  /** Lets about this share of what is under way arrive, in any order. */
  void replicate(double share) {
    Collections.shuffle(inFlight, random);
    inFlight.removeIf(
        part -> {
          boolean arrives =
              part.from().alive && connects(part.from(), part.to()) && random.nextDouble() < share;
          if (arrives) {
            apply(part.to(), part.mutation());
          }
          return arrives;
        });
  }

  /** As when an outage outlasts the hint window. */
  void dropWhatIsUnderWayIf(boolean dropped) {
    inFlight.removeIf(part -> dropped);
  }

  void wipe(Site site) {
    site.data.wipe();
    site.marker = null;
    inFlight.removeIf(part -> part.from() == site);
  }

  /** The streaming of a full repair. */
  void exchangeEverything() {
    repairs++;
    sites.forEach(site -> site.data.mergeAll(other(site).data));
  }

  private void apply(Site site, Mutation mutation) {
    site.data.apply(mutation);
    onApply.accept(mutation);
  }
}
