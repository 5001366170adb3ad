package io.cardtrail.service.store.cassandra;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.auth.AuthenticationException;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.ProgrammaticDriverConfigLoaderBuilder;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.google.common.base.Stopwatch;
import io.cardtrail.schema.CassandraSettings;
import io.cardtrail.schema.DriverErrors;
import io.cardtrail.schema.Schema;
import io.cardtrail.schema.SchemaMismatch;
import io.cardtrail.schema.Sessions;
import io.cardtrail.service.store.Datacenter;
import io.cardtrail.service.store.Patience;
import io.cardtrail.service.store.Reach;
import io.cardtrail.service.store.Store;
import io.cardtrail.service.store.StoreFailure;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * One datacenter, through a driver session of its own. One shared session would not do: the
 * driver's failover sees neither a frozen datacenter nor one without a quorum, and its control
 * connection and prepared statements depend on the local one.
 */
public final class CassandraDatacenter implements Datacenter, AutoCloseable {

  /**
   * Why a connection failed.
   *
   * @param lasting waiting will not mend it
   */
  public record Obstacle(String message, boolean lasting) {}

  private final CassandraSettings settings;
  private final String name;
  private volatile @Nullable Tables tables;
  private volatile @Nullable Obstacle obstacle;
  private boolean closed;

  public CassandraDatacenter(CassandraSettings settings, String name) {
    this.settings = settings;
    this.name = name;
  }

  /** Tries once to connect, unless it has. From then on the driver reconnects by itself. */
  public void connect() {
    if (tables != null) {
      return;
    }
    CqlSession session = null;
    try {
      session = Sessions.open(settings, name, CassandraDatacenter::tune);
      Schema.check(session, settings);
      adopt(Tables.prepare(session, settings, name));
      obstacle = null;
    } catch (RuntimeException e) {
      obstacle = obstacleOf(e);
      if (session != null) {
        session.close();
      }
    }
  }

  private synchronized void adopt(Tables prepared) {
    if (closed) {
      throw new IllegalStateException("closed");
    }
    tables = prepared;
  }

  private static void tune(ProgrammaticDriverConfigLoaderBuilder config) {
    config
        .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, Duration.ofSeconds(6))
        .withInt(DefaultDriverOption.REQUEST_PAGE_SIZE, Integer.MAX_VALUE)
        .withBoolean(DefaultDriverOption.REQUEST_LOG_WARNINGS, false)
        // Preparing on every node would wait for a frozen one. Each prepares on first use instead.
        .withBoolean(DefaultDriverOption.PREPARE_ON_ALL_NODES, false)
        .withInt(
            DefaultDriverOption.NETTY_IO_SIZE,
            Math.max(1, Runtime.getRuntime().availableProcessors() / 4))
        // The default tick of 100 ms would double the delay of a second try.
        .withDuration(DefaultDriverOption.NETTY_TIMER_TICK_DURATION, Duration.ofMillis(20))
        .withClass(DefaultDriverOption.SPECULATIVE_EXECUTION_POLICY_CLASS, SecondTry.class)
        .startProfile(Cql.BULK)
        .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, Duration.ofSeconds(12))
        .endProfile();
  }

  private Obstacle obstacleOf(RuntimeException failure) {
    if (failure instanceof AllNodesFailedException all) {
      if (all.getAllErrors().values().stream()
          .flatMap(List::stream)
          .anyMatch(AuthenticationException.class::isInstance)) {
        return new Obstacle(
            name + " refused the login; check cassandra.username and cassandra.password", false);
      }
      return new Obstacle(name + " gave no answer (" + DriverErrors.byNode(all) + ")", false);
    }
    boolean lasting =
        failure instanceof SchemaMismatch || failure instanceof IllegalArgumentException;
    return new Obstacle((lasting ? "" : name + ": ") + failure.getMessage(), lasting);
  }

  public Optional<Obstacle> obstacle() {
    return Optional.ofNullable(obstacle);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Store store(Reach reach, Patience patience) {
    Tables open = tables;
    if (open == null) {
      throw notConnected();
    }
    ConsistencyLevel consistency =
        reach == Reach.ONE ? ConsistencyLevel.LOCAL_QUORUM : ConsistencyLevel.EACH_QUORUM;
    return new CassandraStore(open, new Cql(open.session(), consistency, patience));
  }

  @Override
  public CompletionStage<Optional<UUID>> probe() {
    Tables open = tables;
    if (open == null) {
      return CompletableFuture.failedFuture(notConnected());
    }
    Stopwatch roundTrip = Stopwatch.createStarted();
    return open.session()
        .executeAsync(open.markerQuery())
        .thenApply(
            result -> {
              SecondTry.of(open.session()).noteProbe(roundTrip.elapsed().toMillis());
              return Tables.markerIn(result.one());
            });
  }

  private StoreFailure notConnected() {
    return new StoreFailure.Unavailable(name + " is not connected");
  }

  @Override
  public Nodes nodes() {
    Tables open = tables;
    if (open == null) {
      return new Nodes(settings.datacenter(name).replicas(), 0);
    }
    List<Node> own =
        open.session().getMetadata().getNodes().values().stream()
            .filter(node -> name.equals(node.getDatacenter()))
            .toList();
    return new Nodes(
        own.size(), (int) own.stream().filter(node -> node.getOpenConnections() > 0).count());
  }

  @Override
  public synchronized void close() {
    closed = true;
    Tables open = tables;
    if (open != null) {
      open.session().forceCloseAsync().toCompletableFuture().join();
    }
  }
}
