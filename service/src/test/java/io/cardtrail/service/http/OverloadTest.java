package io.cardtrail.service.http;

import static io.cardtrail.service.http.Api.atOnce;
import static io.cardtrail.service.http.Api.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.reflect.Reflection;
import com.google.common.util.concurrent.Uninterruptibles;
import io.cardtrail.service.domain.Answer;
import io.cardtrail.service.domain.Mode;
import io.cardtrail.service.domain.Page;
import io.cardtrail.service.domain.SliceQuery;
import io.cardtrail.service.http.Api.Received;
import io.cardtrail.service.ledger.Ledger;
import io.cardtrail.service.simulation.MemoryCluster;
import io.dropwizard.util.DataSize;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The front under pressure. Slices come from a stand-in, which can wait, fail or be huge. */
class OverloadTest {
  private static final String SLOW = "/v1/cards/slow/transactions";
  private static final String SMALL = "/v1/cards/small/transactions";
  private static final String HUGE = "/v1/cards/huge/transactions";

  /** More than the sockets' buffers hold, so a client that does not read keeps it in the heap. */
  private static final int HUGE_MIB = 40;

  private final Semaphore slowReads = new Semaphore(0);
  private final CountDownLatch gate = new CountDownLatch(1);
  private final byte[] blanks = " ".repeat(HUGE_MIB << 20).getBytes(UTF_8);
  private Region region;
  private Api api;

  @BeforeEach
  void start() throws Exception {
    Limits limits = new Limits(2, 2, 1, DataSize.mebibytes(HUGE_MIB * 3 / 2));
    region = new Region("dc1", new MemoryCluster(), limits, this::withStagedSlices);
    api = region.api;
  }

  @AfterEach
  void stop() throws Exception {
    gate.countDown();
    region.close();
  }

  private Ledger withStagedSlices(Ledger real) {
    return Reflection.newProxy(
        Ledger.class,
        (proxy, method, arguments) ->
            arguments[0] instanceof SliceQuery query
                ? new Answer<>(slice(query.card()), "dc1", Mode.LOCAL, 0)
                : method.invoke(real, arguments));
  }

  private Page slice(String card) {
    if (card.equals("slow")) {
      slowReads.release();
      Uninterruptibles.awaitUninterruptibly(gate);
    } else if (card.equals("broken")) {
      throw new IllegalStateException("a planted inner detail");
    } else if (card.equals("huge")) {
      return new Page(List.of(ByteBuffer.wrap(blanks)), null);
    }
    return new Page(List.of(), null);
  }

  @Test
  void readsBeyondTheLimitAreShedWhileWritesAndStatusGoOn() throws InterruptedException {
    List<CompletableFuture<Received>> admitted = atOnce(2, n -> api.get(SLOW));
    assertThat(slowReads.tryAcquire(2, 1, TimeUnit.MINUTES)).isTrue();

    assertThat(api.get(SMALL).refused(ErrorCode.OVERLOADED).header("Retry-After")).isEqualTo("1");
    api.write(Api.transaction("card", "a", Instant.now())).expect(201);
    api.get("/v1/status").expect(200);

    gate.countDown();
    admitted.forEach(answer -> answer.join().expect(200));
    api.get(SMALL).expect(200);
    eventually(
        () ->
            assertThat(api.get("/v1/latency?window=1h").json().findValuesAsText("mode"))
                .contains("failed"));
  }

  @Test
  void aFailureShowsNoInnerDetailAndFreesItsPlace() {
    for (int n = 0; n < 3; n++) {
      assertThat(api.get("/v1/cards/broken/transactions").refused(ErrorCode.INTERNAL_ERROR).text())
          .doesNotContain("planted");
    }
  }

  @Test
  void aClientThatDoesNotReadIsCutOffWhenItsRoomIsNeeded() throws IOException {
    try (Socket idle = open("GET " + HUGE, "")) {
      eventually(() -> assertThat(region.gauge("cardtrail.http.sending.bytes")).isPositive());
      api.get(SMALL).expect(200);

      eventually(() -> api.get(HUGE).expect(200));

      assertThat(idle.getInputStream().transferTo(OutputStream.nullOutputStream()))
          .isLessThan(HUGE_MIB << 20);
      eventually(() -> assertThat(region.gauge("cardtrail.http.sending.bytes")).isZero());
    }
  }

  @Test
  void aClientThatDoesNotSendHoldsNoPlaceAndItsMemoryIsFreedWhenItLeaves() throws IOException {
    try (Socket idle = open("POST /v1/transactions/batch", "Content-Length: 1000000\r\n")) {
      idle.getOutputStream().write('[');
      eventually(() -> assertThat(region.gauge("cardtrail.http.receiving.bytes")).isPositive());
      api.store(List.of(Api.transaction("card", "a", Instant.now())));
    }
    eventually(() -> assertThat(region.gauge("cardtrail.http.receiving.bytes")).isZero());
  }

  @Test
  void aStopWaitsForTheRequestsUnderWay() throws Exception {
    CompletableFuture<Received> underWay = atOnce(1, n -> api.get(SLOW)).get(0);
    assertThat(slowReads.tryAcquire(1, TimeUnit.MINUTES)).isTrue();
    FutureTask<Void> stop =
        new FutureTask<>(
            () -> {
              region.stopServer();
              return null;
            });
    new Thread(stop).start();
    eventually(
        () -> assertThatThrownBy(() -> api.get(SMALL)).hasCauseInstanceOf(IOException.class));

    gate.countDown();

    underWay.join().expect(200);
    stop.get();
  }

  private Socket open(String request, String headers) throws IOException {
    Socket socket = new Socket();
    socket.setReceiveBufferSize(4096);
    socket.setSoTimeout(60_000);
    socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), region.url.getPort()));
    String head =
        request
            + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer "
            + Region.ALL_SCOPES
            + "\r\n"
            + headers
            + "\r\n";
    socket.getOutputStream().write(head.getBytes(UTF_8));
    return socket;
  }
}
