package io.cardtrail.ops.bench.load;

import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One thread's connections to a store: one for each region, opened again after a failure. */
public final class SocketClient implements Client, Closeable {
  private final List<Endpoint> regions;
  private final Map<Endpoint, Connection> connections = new HashMap<>();
  private boolean clockStopped;
  private long stoppedAtNanos;

  public SocketClient(List<Endpoint> regions) {
    this.regions = regions;
  }

  @Override
  public byte[] fetch(Request request) throws IOException {
    return exchange(request, true);
  }

  @Override
  public void send(Request request) throws IOException {
    exchange(request, false);
  }

  @Override
  public void stopClock() {
    clockStopped = true;
    stoppedAtNanos = System.nanoTime();
  }

  /** When the latency of the operation that has just ended stopped counting. */
  long takeEndNanos() {
    long end = clockStopped ? stoppedAtNanos : System.nanoTime();
    clockStopped = false;
    return end;
  }

  private byte[] exchange(Request request, boolean keepBody) throws IOException {
    Endpoint endpoint = regions.get(request.region());
    Connection connection = connections.get(endpoint);
    if (connection == null) {
      connection = new Connection(endpoint);
      connections.put(endpoint, connection);
    }
    try {
      return connection.exchange(request, keepBody);
    } finally {
      if (!connection.isReusable()) {
        connections.remove(endpoint);
        connection.close();
      }
    }
  }

  @Override
  public void close() throws IOException {
    for (Connection connection : connections.values()) {
      connection.close();
    }
  }
}
