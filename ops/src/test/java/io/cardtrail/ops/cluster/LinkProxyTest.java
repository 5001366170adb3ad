package io.cardtrail.ops.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LinkProxyTest {
  @TempDir Path dir;
  private Link link;
  private LinkProxy proxy;
  private ServerSocket server;
  private Socket client;
  private Socket node;

  @BeforeEach
  void connect() throws IOException {
    // A second mapping of the file, as another process would have.
    link = new Link(dir.resolve("link"));
    proxy = new LinkProxy(new Link(link.file()));
    server = new ServerSocket(0, 5, Member.LOOPBACK);
    client = new Socket(Member.LOOPBACK, proxy.forward(0, server.getLocalPort()));
    node = server.accept();
  }

  @AfterEach
  void close() throws IOException {
    proxy.close();
    server.close();
    client.close();
    node.close();
  }

  @Test
  void aCutHoldsBytesBackUntilItHeals() throws IOException {
    link.cut();
    client.getOutputStream().write(7);
    node.setSoTimeout(200);
    assertThatThrownBy(() -> node.getInputStream().read())
        .isInstanceOf(SocketTimeoutException.class);

    link.connect(Duration.ZERO);
    node.setSoTimeout(0);
    assertThat(node.getInputStream().read()).isEqualTo(7);
  }

  @Test
  void aCutRefusesNewConnections() throws IOException {
    link.cut();
    try (Socket late = new Socket(Member.LOOPBACK, client.getPort())) {
      assertThat(late.getInputStream().read()).isEqualTo(-1);
    }
  }

  @Test
  void aDelayAppliesInEachDirection() throws IOException {
    link.connect(Duration.ofMillis(100));
    long start = System.nanoTime();
    client.getOutputStream().write(1);
    node.getOutputStream().write(node.getInputStream().read() + 1);
    assertThat(client.getInputStream().read()).isEqualTo(2);
    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(198));
  }

  @Test
  void bytesKeepTheirOrderWhileTheLinkChangesAndArriveBeforeTheClose() throws Exception {
    byte[] sent = new byte[200];
    client.setTcpNoDelay(true);
    for (int i = 0; i < sent.length; i++) {
      link.connect(Duration.ofMillis(i % 40 < 20 ? 30 : 0));
      sent[i] = (byte) i;
      client.getOutputStream().write(i);
      Thread.sleep(1);
    }
    link.connect(Duration.ofMillis(30));
    client.close();
    assertThat(node.getInputStream().readAllBytes()).isEqualTo(sent);
  }
}
