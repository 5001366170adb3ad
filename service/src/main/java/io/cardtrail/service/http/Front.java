package io.cardtrail.service.http;

import io.cardtrail.service.domain.CardTokens;
import io.cardtrail.service.latency.Latencies;
import io.cardtrail.service.ledger.Ledger;
import io.cardtrail.service.ledger.Operations;
import io.dropwizard.core.setup.Environment;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.component.LifeCycle;

/**
 * Puts the HTTP API in front of a ledger, in a Dropwizard server. The routes run on Jetty's own
 * handler interface: Jersey would hold a thread for each slow client and copy each answer again.
 */
public final class Front {
  private Front() {}

  /** What the API needs besides its ledger. */
  public record Settings(CardTokens tokens, ApiKeys keys, Duration readBudget, Limits limits) {}

  /** Serves what clients use, which is all that another store needs to be compared with ours. */
  public static void install(Environment environment, Settings settings, Ledger ledger) {
    install(environment, settings, ledger, List.of());
  }

  /** Serves the whole API. */
  public static void install(
      Environment environment, Settings settings, Ledger ledger, Operations operations) {
    List<Route> forOperators = new ArrayList<>(new InstanceResource(operations).routes());
    forOperators.addAll(new ReviewResource(operations).routes());
    install(environment, settings, ledger, forOperators);
  }

  private static void install(
      Environment environment, Settings settings, Ledger ledger, List<Route> forOperators) {
    InstantSource clock = InstantSource.system();
    TransactionReader reader = new TransactionReader(settings.tokens(), clock);
    Latencies latencies = Latencies.install(environment, settings.readBudget());

    CardTurns turns = new CardTurns();
    List<Route> routes = new ArrayList<>(new HistoryResource(ledger, turns, clock).routes());
    routes.addAll(new WriteResource(ledger, reader).routes());
    routes.addAll(new FeatureResource(ledger, turns, reader, clock).routes());
    routes.addAll(new TokenResource(settings.tokens()).routes());
    routes.addAll(new LatencyResource(latencies).routes());
    routes.addAll(forOperators);
    routes.add(OpenApi.describing(routes));
    ApiPage.install(environment);
    closeAdminTasks(environment);

    watch(environment, settings.keys());
    serve(
        environment,
        new ApiHandler(
            routes, settings.keys(), settings.limits(), latencies, environment.metrics()));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The task ends with its managed executor.
  private static void watch(Environment environment, ApiKeys keys) {
    environment
        .lifecycle()
        .scheduledExecutorService("api-keys-%d", true)
        .build()
        .scheduleWithFixedDelay(keys::reload, 1, 1, TimeUnit.SECONDS);
    environment
        .metrics()
        .registerGauge("cardtrail.api.keys.broken", () -> keys.fault().isPresent() ? 1 : 0);
  }

  /** They need no key, and one can make Jetty log requests with their keys and card numbers. */
  private static void closeAdminTasks(Environment environment) {
    Filter notFound =
        (request, response, chain) ->
            ((HttpServletResponse) response).setStatus(HttpServletResponse.SC_NOT_FOUND);
    environment
        .admin()
        .addFilter("no-tasks", notFound)
        .addMappingForUrlPatterns(EnumSet.of(DispatcherType.REQUEST), true, "/tasks/*");
  }

  private static void serve(Environment environment, ApiHandler api) {
    environment.jersey().disable();
    environment.getApplicationContext().setErrorHandler(new JettyErrors());
    environment
        .lifecycle()
        .addEventListener(
            new LifeCycle.Listener() {
              @Override
              public void lifeCycleStarting(LifeCycle starting) {
                if (starting instanceof Server server) {
                  // Inside the graceful handler, so that a stop waits for the API's requests.
                  // Outside the gzip handler, which would spend a read's whole budget.
                  server.getDescendant(GracefulHandler.class).insertHandler(api);
                  server.setErrorHandler(new JettyErrors());
                }
              }
            });
  }
}
