package io.cardtrail.ops.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.cardtrail.ops.ApiClient;
import io.cardtrail.ops.cluster.TestCluster;
import io.cardtrail.schema.Secret;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SteadyLoadTest {
  private final List<HttpServer> servers = new ArrayList<>();

  @AfterEach
  void stopServers() {
    servers.forEach(server -> server.stop(0));
  }

  @Test
  void aStalledRegionHoldsUpNoRequestToTheOther() throws Exception {
    CountDownLatch othersArrived = new CountDownLatch(10);
    ApiClient stalled =
        region(200, "local", () -> Uninterruptibles.awaitUninterruptibly(othersArrived));
    ApiClient other = region(200, "failover", othersArrived::countDown);

    Tally tally = new SteadyLoad(List.of(stalled, other)).run(20, 1, line -> {});

    assertThat(tally).hasToString("10 failover, 10 local, 0 failed");
  }

  @Test
  void namesEachCauseOfFailure() throws Exception {
    ApiClient overloaded = region(503, "local", () -> {});
    ApiClient hangsUp = region(exchange -> exchange.close());

    Tally tally = new SteadyLoad(List.of(overloaded, hangsUp)).run(4, 1, line -> {});

    assertThat(tally.describeFailures())
        .isEqualTo(
            "requests failed: 2 with status 503, 2 without an answer from " + hangsUp.url() + ".");
  }

  @Test
  void stopsAtARefusedKey() throws Exception {
    SteadyLoad load = new SteadyLoad(List.of(region(403, "local", () -> {})));

    assertThatThrownBy(() -> load.run(10, 120, line -> {}))
        .hasMessageContaining("read and write scopes");
  }

  @Test
  void refusesARateOrLengthOutOfRange() {
    assertThat(TestCluster.run("load", "--rate", "0").err()).contains("--rate must be from 1");
    assertThat(TestCluster.run("load", "--seconds", "-1").err()).contains("--seconds must be");
  }

  private ApiClient region(int status, String mode, Runnable first) throws IOException {
    return region(
        exchange -> {
          exchange.getRequestBody().readAllBytes();
          first.run();
          exchange.getResponseHeaders().add("Cardtrail-Mode", mode);
          exchange.sendResponseHeaders(status, -1);
          exchange.close();
        });
  }

  private ApiClient region(HttpHandler handler) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", handler);
    server.start();
    servers.add(server);
    URI url = URI.create("http://localhost:" + server.getAddress().getPort());
    return new ApiClient(url, new Secret("key"));
  }
}
