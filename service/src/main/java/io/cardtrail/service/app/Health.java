package io.cardtrail.service.app;

import com.codahale.metrics.health.HealthCheck;
import com.codahale.metrics.health.HealthCheck.Result;
import io.cardtrail.service.domain.DatacenterState;
import io.cardtrail.service.domain.Mode;
import io.cardtrail.service.ledger.Status;
import io.dropwizard.core.setup.Environment;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.function.Supplier;

/**
 * Tells a load balancer whether this instance can take reads and writes. A degraded instance is
 * healthy, since taking it out would only add to the trouble.
 */
final class Health {
  private Health() {}

  static void install(Environment environment, Supplier<Status> status) {
    add(environment, "reads", () -> reads(status.get()));
    add(environment, "writes", () -> writes(status.get()));
  }

  static Result reads(Status status) {
    return status.serving() == null
        ? Result.unhealthy("cannot serve: no datacenter answers")
        : serving(status);
  }

  static Result writes(Status status) {
    if (status.draining()) {
      return Result.unhealthy("cannot serve: draining");
    }
    return status.queue().full()
        ? Result.unhealthy("cannot serve: the journal is full")
        : serving(status);
  }

  private static Result serving(Status status) {
    if (status.mode() != Mode.LOCAL) {
      return Result.healthy("degraded: the mode is " + status.mode().text());
    }
    for (Status.Datacenter datacenter : status.datacenters()) {
      if (datacenter.state() != DatacenterState.UP) {
        return Result.healthy(
            "degraded: " + datacenter.name() + " is " + datacenter.state().text());
      }
      if (datacenter.nodesUp() < datacenter.nodes()) {
        return Result.healthy("degraded: " + datacenter.name() + " has a node down");
      }
    }
    return Result.healthy("ok");
  }

  /** Each check has a path of its own too: with no datacenter, writes should still arrive. */
  private static void add(Environment environment, String name, Supplier<Result> check) {
    environment
        .healthChecks()
        .register(
            name,
            new HealthCheck() {
              @Override
              protected Result check() {
                return check.get();
              }
            });
    environment
        .admin()
        .addServlet(
            "health-" + name,
            new HttpServlet() {
              @Override
              protected void doGet(HttpServletRequest request, HttpServletResponse response)
                  throws IOException {
                Result result = check.get();
                response.setStatus(result.isHealthy() ? 200 : 503);
                response.setContentType("text/plain");
                response.getWriter().println(result.getMessage());
              }
            })
        .addMapping("/healthcheck/" + name);
  }
}
