package io.cardtrail.service.simulation;

import io.cardtrail.service.domain.Conflict;
import io.cardtrail.service.domain.DatacenterState;
import io.cardtrail.service.domain.Days;
import io.cardtrail.service.domain.Order;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Refusal;
import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.simulation.Network.Site;
import io.cardtrail.service.simulation.Scheduler.Label;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One seeded run of requests, background work and faults, then a check that all has settled. Each
 * seed draws its own mix of events, since a rare pattern hides in an even mix.
 */
final class RandomHistory {
  private static final int EVENTS = 120;
  private static final int BULK_ROWS = 100;

  private final long seed;
  private final Climate climate;
  private final Random random;
  private final Deployment deployment;
  private final Network network;
  private final List<String> cards;
  private final int days;
  private final double overlap;
  private final boolean smallJournals;
  private final List<Transaction> sent = new ArrayList<>();
  private final List<Runnable> events = new ArrayList<>();
  private final List<String> trace = new ArrayList<>();
  private int lastId;

  RandomHistory(long seed, Fault fault) {
    this.seed = seed;
    climate = Climate.of(seed);
    // Neighbouring seeds would start alike.
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    deployment = new Deployment(random, fault);
    network = deployment.network;
    boolean mixed = climate == Climate.MIXED;
    cards = mixed && random.nextInt(3) == 0 ? List.of("a", "b") : List.of("a");
    days = climate == Climate.RACING_PACKERS ? 1 : pick(1, 2, 4);
    overlap = mixed ? pick(0.0, 0.3, 0.8) : 0.8;
    smallJournals = mixed && random.nextInt(5) == 0;
  }

  /** Runs it. A breach is one line with the seed and the broken promise, then the events. */
  Optional<String> findBreach() {
    try {
      setUp();
      for (int event = 0; event < EVENTS; event++) {
        events.get(random.nextInt(events.size())).run();
      }
      trace.add("mend");
      network.dropWhatIsUnderWayIf(random.nextBoolean());
      deployment.mend();
      checkSettled();
      return Optional.empty();
    } catch (Promises.Broken e) {
      return Optional.of(describe(e));
    } catch (RuntimeException e) {
      throw new IllegalStateException(describe(e), e);
    } finally {
      network.scheduler.kill(label -> true);
    }
  }

  private String describe(Throwable failure) {
    return "seed " + seed + ": " + failure.getMessage() + "\n" + String.join("\n", trace);
  }

  private void setUp() {
    for (int site : pick(List.of(0, 1), List.of(0, 1, 0))) {
      long hotTierBytes =
          climate == Climate.MIXED
              ? pick(0L, 3000L, 1L << 20, 1L << 20, 1L << 20)
              : pick(0L, 0L, 1L << 20);
      deployment.add(site, hotTierBytes, smallJournals ? 5 : MemoryJournal.ROOMY);
      trace.add("an instance in dc" + (site + 1) + " with a hot tier of " + hotTierBytes);
    }
    deployment.work(3);
    network.timeouts = pick(0.0, 0.02, 0.1);
    network.crowded = climate == Climate.RACING_PACKERS || random.nextInt(4) == 0;
    offer(pick(6, 12), () -> write(this::fresh));
    offer(pick(0, 3, 8), () -> write(this::retry));
    offer(pick(0, 0, 3), () -> write(this::rival));
    offer(pick(10, 20), this::read);
    offer(
        climate == Climate.MIXED ? pick(1, 4, 10) : 20,
        () -> background(Deployment.PACK, instance -> instance.engine.packer().step()));
    offer(
        pick(0, 2, 6),
        () -> background(Deployment.DRAIN, instance -> instance.engine.drain().step()));
    offer(
        pick(2, 6),
        () -> background(Deployment.ROLL_CALL, instance -> instance.engine.rollCall().tick()));
    offer((int) (overlap * 50), network.scheduler::resumeOne);
    offer(pick(1, 4, 10), () -> note("replicate", () -> network.replicate(pick(0.2, 0.5, 1.0))));
    offer(3, () -> pass(pick(2, 8, 21, Deployment.OUTAGE_TICKS)));
    if (climate == Climate.RACING_PACKERS) {
      return;
    }
    offer(pick(0, 1, 3), this::breakOrMend);
    offer(pick(0, 1), this::killOrStart);
    offer(pick(0, 1), this::holdOrRelease);
    offer(climate == Climate.WIPES ? 6 : pick(0, 0, 1), this::wipeOrRepair);
    offer(
        pick(0, 0, 1),
        () -> note("drop blocks", () -> anySite().data.truncate(Replica.Table.BLOCKS)));
  }

  private void offer(int weight, Runnable event) {
    Stream.generate(() -> event).limit(weight).forEach(events::add);
  }

  private Transaction fresh() {
    return transaction("t" + ++lastId, pick(cards));
  }

  private Transaction retry() {
    return sent.isEmpty() ? fresh() : sent.get(Math.max(0, sent.size() - 1 - random.nextInt(3)));
  }

  private Transaction rival() {
    Transaction first = retry();
    return transaction(first.id(), first.card());
  }

  private Transaction transaction(String id, String card) {
    long occurredAt =
        Days.startOf(Deployment.TODAY - random.nextInt(days)) + pick(0L, 1000L, Days.MILLIS - 1);
    return Transaction.purchase(id, card, occurredAt, random.nextInt(1000), "EUR");
  }

  private void write(Supplier<Transaction> kind) {
    List<Transaction> batch =
        new ArrayList<>(Stream.generate(kind).limit(pick(1, 1, 1, 3)).toList());
    sent.addAll(batch);
    String what =
        batch.stream()
            .map(row -> row.card() + "/" + row.id() + "@" + row.occurredAt() + "=" + row.amount())
            .toList()
            .toString();
    if (random.nextInt(500) == 0) {
      Stream.generate(this::fresh).limit(BULK_ROWS).forEach(batch::add);
    }
    boolean queueOnly = random.nextInt(10) == 0;
    submit(
        Deployment.WRITE,
        what + " of " + batch.size(),
        instance ->
            new Client(instance, deployment.promises)
                .write(batch, queueOnly).stream()
                    .limit(3)
                    .map(done -> done.outcome() + " " + done.datacenter())
                    .toList());
  }

  private void read() {
    String card = pick(cards);
    long from = Days.startOf(Deployment.TODAY - random.nextInt(days + 1));
    long to = pick(from + Days.MILLIS, from + 1000, Long.MAX_VALUE);
    Order order = pick(Order.ASC, Order.DESC);
    int limit = lastId > BULK_ROWS ? 70 : pick(1, 3, 100);
    Transaction wanted = retry();
    switch (random.nextInt(6)) {
      case 0 -> read("lookup " + wanted.id(), client -> client.lookup(wanted.key()).isPresent());
      case 1 -> read("count " + card, client -> client.count(card));
      case 2 ->
          read(
              order + " " + from + " to " + to,
              client -> client.slice(card, from, to, order, limit).size());
      default -> read("history " + card, client -> client.history(card).size());
    }
  }

  private void read(String what, Function<Client, Object> request) {
    submit("read", what, instance -> request.apply(new Client(instance, deployment.promises)));
  }

  private void background(String job, Consumer<Instance> step) {
    submit(
        job,
        "",
        instance -> {
          step.accept(instance);
          return "done";
        });
  }

  /** Runs a job on some instance, at once or beside others, unless it would wait for a lock. */
  private void submit(String job, String what, Function<Instance, Object> work) {
    Instance instance = pick(deployment.instances);
    if (!instance.isRunning() || deployment.wouldWait(instance, job)) {
      return;
    }
    int number = trace.size();
    trace.add(number + ": " + instance + " " + job + " " + what);
    Runnable task =
        () -> {
          try {
            trace.add("  " + number + " -> " + work.apply(instance));
          } catch (Refusal e) {
            trace.add("  " + number + " -> " + e.reason());
          }
        };
    if (random.nextDouble() < overlap) {
      network.scheduler.start(new Label(instance.name, job), task);
    } else {
      task.run();
    }
  }

  private void pass(int ticks) {
    note(ticks + " ticks", () -> deployment.pass(ticks));
  }

  private void breakOrMend() {
    Site site = anySite();
    if (!network.isWhole() && random.nextInt(4) != 0) {
      network.linked = true;
      network.sites.forEach(any -> any.alive = true);
      network.dropWhatIsUnderWayIf(random.nextInt(3) == 0);
      trace.add("heal");
    } else if (random.nextInt(3) == 0) {
      note("partition", () -> network.linked = false);
    } else {
      note("kill " + site.name, () -> site.alive = false);
    }
    pass(pick(0, 2, 8, Deployment.OUTAGE_TICKS, Deployment.OUTAGE_TICKS));
  }

  private void killOrStart() {
    Instance instance = pick(deployment.instances);
    if (instance.isRunning()) {
      note("kill " + instance, () -> deployment.kill(instance));
    }
    if (random.nextInt(3) != 0) {
      note("start " + instance, () -> deployment.start(instance));
    }
  }

  private void holdOrRelease() {
    Site site = anySite();
    if (random.nextBoolean()) {
      submit("hold", site.name, instance -> hold(instance, site));
    } else {
      background("release", instance -> instance.engine.operations().releaseFailover());
    }
  }

  private static String hold(Instance instance, Site site) {
    instance.engine.operations().holdFailover(site.name);
    return "held";
  }

  /** One datacenter at a time, and never while journals evict: that loses the only copy. */
  private void wipeOrRepair() {
    Site site = anySite();
    if (!smallJournals && network.sites.stream().allMatch(any -> any.marker != null)) {
      note("wipe " + site.name, () -> deployment.wipe(site));
      pass(2);
    } else if (network.isWhole()) {
      note("repair", deployment::repair);
    }
  }

  /** Every instance must give the same answer from either datacenter, and go on doing so. */
  private void checkSettled() {
    Map<String, List<Recorded>> agreed = new HashMap<>();
    for (int round = 0; round < 2; round++) {
      for (Instance instance : deployment.instances) {
        Promises.require(instance.journal.backlog().entries() == 0, "%s has not drained", instance);
        Client client = new Client(instance, deployment.promises);
        for (Site site : network.sites) {
          trace.add("check " + instance + " through " + site.name);
          Promises.require(
              instance.stateOf(site) == DatacenterState.UP, "%s never catches up", site.name);
          hold(instance, site);
          List<Conflict> conflicts = instance.engine.operations().conflicts(null, 1000);
          for (String card : cards) {
            List<Recorded> rows = client.history(card);
            deployment.promises.settled(card, rows, conflicts);
            Promises.require(
                agreed.computeIfAbsent(card, first -> rows).equals(rows),
                "answers differ: %s and %s",
                agreed.get(card),
                rows);
            Promises.require(
                client.count(card) == rows.size(), "the features differ from the slice");
          }
        }
      }
      network.replicate(1);
      deployment.work(1);
    }
  }

  private void note(String what, Runnable event) {
    trace.add(what);
    event.run();
  }

  private Site anySite() {
    return pick(network.sites);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
