package io.cardtrail.service.http;

import static io.cardtrail.service.http.Api.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.cardtrail.service.domain.CardTokens;
import io.cardtrail.service.engine.Engine;
import io.cardtrail.service.journal.Journal;
import io.cardtrail.service.journal.SqliteJournal;
import io.cardtrail.service.ledger.Ledger;
import io.cardtrail.service.simulation.MemoryCluster;
import io.dropwizard.core.server.DefaultServerFactory;
import io.dropwizard.core.setup.Environment;
import io.dropwizard.jetty.HttpConnectorFactory;
import io.dropwizard.request.logging.ExternalRequestLogFactory;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

/** One service on loopback: the real Jetty front, engine and journal, on datacenters in memory. */
final class Region implements AutoCloseable {
  static final String ALL_SCOPES = "every-scope-0123456789";
  static final String READ = "read-only-0123456789";
  static final String WRITE = "write-only-0123456789";
  static final String ADMIN = "admin-only-0123456789";

  final Api api;
  final URI url;
  final URI adminUrl;
  final Path keysFile;

  private final Path dir = Files.createTempDirectory("cardtrail-region");
  private final Environment environment = new Environment("cardtrail");
  private final ScheduledExecutorService jobs = Executors.newScheduledThreadPool(4);
  private final Journal journal;
  private final Engine engine;
  private final Server server;

  Region(String home, MemoryCluster cluster) throws Exception {
    this(home, cluster, Limits.DEFAULT, UnaryOperator.identity());
  }

  Region(String home, MemoryCluster cluster, Limits limits, UnaryOperator<Ledger> around)
      throws Exception {
    keysFile =
        Files.write(
            dir.resolve("api-keys"),
            List.of(
                ALL_SCOPES + " read,write,admin",
                READ + " read",
                WRITE + " write",
                ADMIN + " admin"));
    journal = new SqliteJournal(dir.resolve("journal"), 1 << 28, InstantSource.system());
    engine =
        Engine.wire(
            home,
            cluster.datacenters(),
            journal,
            64 << 20,
            () -> "in-" + home,
            environment.metrics(),
            InstantSource.system());
    engine.failover().tick();
    repeat(engine.failover()::tick);
    repeat(engine.rollCall()::tick);
    repeat(engine.drain()::step);
    repeat(engine.packer()::step);

    Front.Settings settings =
        new Front.Settings(
            new CardTokens("k".repeat(32)), new ApiKeys(keysFile), Duration.ofMillis(120), limits);
    Front.install(environment, settings, around.apply(engine.ledger()), engine.operations());
    server = onFreePorts().build(environment);
    server.setStopAtShutdown(false);
    server.start();
    url = urlOf(server.getConnectors()[0]);
    adminUrl = urlOf(server.getConnectors()[1]);
    api = new Api(url, ALL_SCOPES);
    awaitBothUp();
    engine.failover().startLoggingEvents();
  }

  void awaitBothUp() {
    eventually(
        () ->
            assertThat(api.get("/v1/status").json().findValuesAsText("state")).containsOnly("up"));
  }

  long gauge(String name) {
    return ((Number) environment.metrics().getGauges().get(name).getValue()).longValue();
  }

  /** Stops taking requests, and waits for those under way. */
  void stopServer() throws Exception {
    server.stop();
  }

  @Override
  public void close() throws Exception {
    stopServer();
    jobs.shutdown();
    assertThat(jobs.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
    journal.close();
    MoreFiles.deleteRecursively(dir, RecursiveDeleteOption.ALLOW_INSECURE);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A job that died shows as a test's timeout.
  private void repeat(Runnable step) {
    jobs.scheduleWithFixedDelay(step, 0, 20, TimeUnit.MILLISECONDS);
  }

  private static DefaultServerFactory onFreePorts() {
    HttpConnectorFactory connector = new HttpConnectorFactory();
    connector.setBindHost("127.0.0.1");
    connector.setPort(0);
    connector.setIdleTimeout(io.dropwizard.util.Duration.minutes(5));
    ExternalRequestLogFactory noLog = new ExternalRequestLogFactory();
    noLog.setEnabled(false);
    DefaultServerFactory factory = new DefaultServerFactory();
    factory.setApplicationConnectors(List.of(connector));
    factory.setAdminConnectors(List.of(connector));
    factory.setRequestLogFactory(noLog);
    return factory;
  }

  private static URI urlOf(Connector connector) {
    return URI.create("http://127.0.0.1:" + ((ServerConnector) connector).getLocalPort());
  }
}
