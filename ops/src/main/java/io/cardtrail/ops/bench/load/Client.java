package io.cardtrail.ops.bench.load;

import java.io.IOException;

/** What a workload's script talks to. An unexpected status is an {@link IOException}. */
public interface Client {
  /** Sends a request and returns the body of its answer. */
  byte[] fetch(Request request) throws IOException;

  /** Sends a request and receives its whole answer, without having to keep it. */
  default void send(Request request) throws IOException {
    fetch(request);
  }

  /** Leaves the rest of this operation out of its latency. It still counts for throughput. */
  default void stopClock() {}
}
