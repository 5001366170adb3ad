package io.cardtrail.ops.cluster;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Carries a service's CQL to a node of the other datacenter, under the {@link Link}'s faults. As on
 * a real network, a cut leaves open connections silent and they resume after it, and a delay adds
 * latency without making one request wait for another.
 */
final class LinkProxy implements AutoCloseable {
  private static final int CHUNK_BYTES = 64 * 1024;
  private static final int MAX_CHUNKS_IN_FLIGHT = 1024;

  private final Link link;
  private final Set<Closeable> open = ConcurrentHashMap.newKeySet();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("link-%d").build());

  LinkProxy(Link link) {
    this.link = link;
  }

  /** Forwards one loopback port to another. Returns the port that it listens on. */
  int forward(int fromPort, int toPort) throws IOException {
    ServerSocket server = new ServerSocket();
    open.add(server);
    server.bind(Member.socketAddress(fromPort));
    threads.execute(
        () -> {
          try {
            while (true) {
              connect(server.accept(), toPort);
            }
          } catch (IOException closed) {
            close(server);
          }
        });
    return server.getLocalPort();
  }

  private void connect(Socket client, int toPort) {
    if (link.isCut()) {
      close(client);
      return;
    }
    Socket node = new Socket();
    open.add(client);
    open.add(node);
    try {
      node.connect(Member.socketAddress(toPort), 1000);
      node.setTcpNoDelay(true);
      client.setTcpNoDelay(true);
      new Direction(client, node).start();
      new Direction(node, client).start();
    } catch (IOException nodeIsDown) {
      close(client);
      close(node);
    }
  }

  @Override
  public void close() {
    open.forEach(this::close);
    threads.shutdownNow();
  }

  private void close(Closeable socket) {
    open.remove(socket);
    try {
      socket.close();
    } catch (IOException ignored) {
      // It is unusable either way.
    }
  }

  /** Bytes on their way. None at all stand for the end of the stream. */
  private static final class Chunk {
    final byte[] bytes;
    final long dueNanos;

    Chunk(byte[] bytes, int delayMs) {
      this.bytes = bytes;
      this.dueNanos = System.nanoTime() + MILLISECONDS.toNanos(delayMs);
    }
  }

  /** One way of a connection. On a healthy link the reading thread also writes. */
  private final class Direction {
    private final InputStream in;
    private final OutputStream out;
    private final Socket from;
    private final Socket to;
    private final BlockingQueue<Chunk> held = new ArrayBlockingQueue<>(MAX_CHUNKS_IN_FLIGHT);
    private final AtomicInteger undelivered = new AtomicInteger();

    Direction(Socket from, Socket to) throws IOException {
      this.in = from.getInputStream();
      this.out = to.getOutputStream();
      this.from = from;
      this.to = to;
    }

    void start() {
      threads.execute(this::receive);
      threads.execute(this::deliverHeld);
    }

    private void receive() {
      byte[] buffer = new byte[CHUNK_BYTES];
      try {
        int length;
        do {
          length = read(buffer);
          if (length > 0 && !link.isCut() && link.delayMs() == 0 && undelivered.get() == 0) {
            write(buffer, length);
          } else {
            undelivered.incrementAndGet();
            held.put(new Chunk(Arrays.copyOf(buffer, length), link.delayMs()));
          }
        } while (length > 0);
      } catch (InterruptedException closing) {
        hangUp();
      }
    }

    private void deliverHeld() {
      try {
        Chunk chunk;
        do {
          chunk = held.take();
          NANOSECONDS.sleep(chunk.dueNanos - System.nanoTime());
          while (link.isCut()) {
            MILLISECONDS.sleep(20);
          }
          write(chunk.bytes, chunk.bytes.length);
          undelivered.decrementAndGet();
        } while (chunk.bytes.length > 0);
      } catch (InterruptedException closing) {
        Thread.currentThread().interrupt();
      }
      hangUp();
    }

    private int read(byte[] buffer) {
      try {
        return Math.max(0, in.read(buffer));
      } catch (IOException reset) {
        return 0;
      }
    }

    private void write(byte[] bytes, int length) {
      try {
        out.write(bytes, 0, length);
      } catch (IOException reset) {
        hangUp();
      }
    }

    private void hangUp() {
      close(from);
      close(to);
    }
  }
}
