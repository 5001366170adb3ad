package io.cardtrail.service.app;

import com.codahale.metrics.MetricRegistry;
import com.google.common.util.concurrent.Uninterruptibles;
import io.cardtrail.schema.CassandraSettings;
import io.cardtrail.service.domain.DatacenterState;
import io.cardtrail.service.engine.Engine;
import io.cardtrail.service.failover.Failover;
import io.cardtrail.service.failover.Route;
import io.cardtrail.service.journal.Journal;
import io.cardtrail.service.journal.SqliteJournal;
import io.cardtrail.service.ledger.Ledger;
import io.cardtrail.service.ledger.Operations;
import io.cardtrail.service.store.StoreFailure;
import io.cardtrail.service.store.cassandra.CassandraDatacenter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running instance: the engine on real Cassandra, a real journal and real time. */
public final class Core implements AutoCloseable {

  /**
   * What an instance needs.
   *
   * @param cardKeyCheck tells card keys apart without giving one away
   */
  public record Settings(
      String datacenter,
      CassandraSettings cassandra,
      String cardKeyCheck,
      Path journalDirectory,
      long journalMaxBytes,
      long hotTierBytes) {}

  /** Its message is one line that names the fix. */
  public static final class CannotStart extends RuntimeException {
    CannotStart(String message) {
      super(message);
    }
  }

  private static final Logger LOG = LoggerFactory.getLogger(Core.class);
  private static final String CARD_KEY = "card_key_check";
  private static final Duration CONNECT_WAIT = Duration.ofSeconds(30);
  private static final Duration CATCH_UP_WAIT = Duration.ofSeconds(3);
  private static final Duration DRAIN_WAIT = Duration.ofSeconds(10);
  private static final int MAX_CONFLICTS_COUNTED = 1000;

  private final Journal journal;
  private final List<CassandraDatacenter> datacenters;
  private final Engine engine;
  private final Jobs jobs = new Jobs();
  private final AtomicInteger openConflicts = new AtomicInteger();

  private Core(Settings settings, Journal journal, MetricRegistry metrics) {
    this.journal = journal;
    this.datacenters =
        settings.cassandra().datacenterNames().stream()
            .map(name -> new CassandraDatacenter(settings.cassandra(), name))
            .toList();
    this.engine =
        Engine.wire(
            settings.datacenter(),
            datacenters,
            journal,
            settings.hotTierBytes(),
            Core::newInstanceName,
            metrics,
            InstantSource.system());
    metrics.registerGauge("cardtrail.conflicts.open", openConflicts::get);
  }

  /** Starts with one datacenter down; with both down, only if it has run before. */
  public static Core start(Settings settings, MetricRegistry metrics) {
    Core core = new Core(settings, openJournal(settings), metrics);
    try {
      core.connect();
      core.checkCardKey(settings.cardKeyCheck());
      core.work();
      return core;
    } catch (RuntimeException e) {
      core.release();
      throw e;
    }
  }

  private static Journal openJournal(Settings settings) {
    try {
      return new SqliteJournal(
          settings.journalDirectory(), settings.journalMaxBytes(), InstantSource.system());
    } catch (IOException | UncheckedIOException e) {
      throw new CannotStart(
          "The journal in " + settings.journalDirectory() + " cannot be opened: " + e.getMessage());
    }
  }

  private static String newInstanceName() {
    return HexFormat.of().toHexDigits(new SecureRandom().nextLong(), 10);
  }

  private void connect() {
    datacenters.forEach(
        datacenter ->
            jobs.every(
                Duration.ofMillis(500),
                "connect-" + datacenter.name(),
                () -> tryToConnect(datacenter)));
    jobs.every(Failover.TICK, "probe", engine.failover()::tick);
    boolean firstStart = journal.note(CARD_KEY).isEmpty();
    await(
        CONNECT_WAIT,
        () ->
            everyDatacenterWasTried()
                && (!firstStart || isServing() || lastingObstacle().isPresent()));
    if (isServing()) {
      return;
    }
    lastingObstacle()
        .ifPresent(
            message -> {
              throw new CannotStart(message);
            });
    if (firstStart) {
      throw new CannotStart(
          "A first start needs a datacenter that holds the data. "
              + datacenters.stream()
                  .map(
                      datacenter ->
                          datacenter
                              .obstacle()
                              .map(CassandraDatacenter.Obstacle::message)
                              .orElse(
                                  datacenter.name()
                                      + " has no quorum, or no marker (run cardtrail repair)"))
                  .collect(Collectors.joining("; ")));
    }
  }

  private static void tryToConnect(CassandraDatacenter datacenter) {
    boolean failedBefore = datacenter.obstacle().isPresent();
    datacenter.connect();
    Optional<CassandraDatacenter.Obstacle> obstacle = datacenter.obstacle();
    if (obstacle.isPresent() && !failedBefore) {
      LOG.warn("Cannot connect yet, and will keep trying: {}", obstacle.get().message());
    } else if (obstacle.isEmpty() && failedBefore) {
      LOG.info("Connected to {}", datacenter.name());
    }
  }

  private boolean everyDatacenterWasTried() {
    return engine.failover().standing().datacenters().stream()
        .allMatch(
            member ->
                member.state() != DatacenterState.DOWN
                    || datacenters.stream()
                        .anyMatch(
                            datacenter ->
                                datacenter.name().equals(member.name())
                                    && datacenter.obstacle().isPresent()));
  }

  private boolean isServing() {
    return engine.failover().serving().isPresent();
  }

  private Optional<String> lastingObstacle() {
    return datacenters.stream()
        .flatMap(datacenter -> datacenter.obstacle().stream())
        .filter(CassandraDatacenter.Obstacle::lasting)
        .map(CassandraDatacenter.Obstacle::message)
        .findFirst();
  }

  /** The journal remembers the check, for a start during a blackout. */
  private void checkCardKey(String own) {
    Optional<String> remembered = journal.note(CARD_KEY);
    String standing =
        remembered
            .filter(check -> !check.equals(own))
            .or(() -> agreeOnCardKey(own))
            .or(() -> remembered)
            .orElseThrow(
                () ->
                    new CannotStart(
                        "No datacenter answered the check of cardKey. Start again when one is up."));
    if (!standing.equals(own)) {
      throw new CannotStart(
          "cardKey is not the key that this keyspace was written with. Card numbers would get other tokens, and lose their history. Use the same cardKey in every instance.");
    }
    journal.setNote(CARD_KEY, own);
  }

  private Optional<String> agreeOnCardKey(String own) {
    Failover failover = engine.failover();
    // Instances that start together can make each other's proposal time out.
    for (Optional<Route> route :
        List.of(
            failover.everywhere(), failover.everywhere(), failover.serving(), failover.serving())) {
      try {
        if (route.isPresent()) {
          return Optional.of(route.get().store().agreeOn(CARD_KEY, own));
        }
      } catch (StoreFailure e) {
        LOG.info("The check of cardKey got no answer: {}", e.getMessage());
      }
    }
    return Optional.empty();
  }

  private void work() {
    jobs.every(Duration.ofMillis(500), "roll-call", engine.rollCall()::tick);
    jobs.paced(Duration.ofMillis(100), "drain", engine.drain()::step);
    jobs.paced(Duration.ofMillis(100), "packer", engine.packer()::step);
    jobs.every(Duration.ofSeconds(10), "conflicts", this::countConflicts);
    await(
        CATCH_UP_WAIT,
        () ->
            !engine.failover().allResponsive()
                || engine.failover().standing().datacenters().stream()
                    .allMatch(member -> member.state() == DatacenterState.UP));
    engine.failover().startLoggingEvents();
  }

  private void countConflicts() {
    try {
      engine
          .failover()
          .serving()
          .ifPresent(
              route ->
                  openConflicts.set(
                      route.store().openConflicts(null, MAX_CONFLICTS_COUNTED).size()));
    } catch (StoreFailure e) {
      // The last count stands until a datacenter answers.
    }
  }

  private static void await(Duration limit, BooleanSupplier condition) {
    long end = System.nanoTime() + limit.toNanos();
    while (!condition.getAsBoolean() && System.nanoTime() - end < 0) {
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
    }
  }

  public Ledger ledger() {
    return engine.ledger();
  }

  public Operations operations() {
    return engine.operations();
  }

  /** Drains the journal if it can, and tells the other instances not to wait for this one. */
  @Override
  public void close() {
    engine.operations().setDraining(true);
    await(
        DRAIN_WAIT,
        () ->
            engine.rollCall().hasReportedIdle()
                || !isServing()
                || (journal.backlog().entries() > 0 && engine.failover().everywhere().isEmpty()));
    release();
  }

  private void release() {
    jobs.close();
    datacenters.forEach(CassandraDatacenter::close);
    journal.close();
  }
}
