package io.cardtrail.ops.bench;

import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.bench.load.Endpoint;
import io.cardtrail.ops.bench.load.LoadGenerator;
import io.cardtrail.ops.bench.load.LoadGenerator.Operation;
import io.cardtrail.ops.bench.load.SocketClient;
import io.cardtrail.ops.bench.stores.Site;
import io.cardtrail.ops.bench.stores.Store;
import io.cardtrail.ops.cluster.Await;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;

/**
 * A running store, as one workload uses it.
 *
 * @param home the front in the first datacenter, which loads the data
 * @param fronts those that the workload's regions stand for
 */
record Contender(Store store, Site site, FrontProcess home, List<FrontProcess> fronts) {
  private static final Duration BACKLOG_LIMIT = Duration.ofMinutes(15);

  String name() {
    return store.name();
  }

  List<Endpoint> endpoints() {
    return fronts.stream().map(FrontProcess::endpoint).toList();
  }

  LoadGenerator load(int connections, Operation operation) {
    return new LoadGenerator(endpoints(), connections, operation);
  }

  /** Waits until acknowledged writes need no more work. Returns the nanoseconds that took. */
  long awaitBacklog() {
    long start = System.nanoTime();
    if (!Await.until(
        BACKLOG_LIMIT, () -> isClear(home) && fronts.stream().allMatch(this::isClear))) {
      throw new CommandFailure(
          "%s did not finish its writes in %s minutes. Are both datacenters up and connected?"
              .formatted(name(), BACKLOG_LIMIT.toMinutes()));
    }
    return System.nanoTime() - start;
  }

  private boolean isClear(FrontProcess front) {
    try (SocketClient client = new SocketClient(List.of(front.endpoint()))) {
      return !store.hasBacklog(client);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
