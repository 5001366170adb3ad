package io.cardtrail.ops.bench.load;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongFunction;

/** Runs numbered operations against one store, over a fixed number of connections. */
public final class LoadGenerator {
  /** Lets the threads start before the first scheduled send. */
  private static final long LEAD_NANOS = Duration.ofMillis(50).toNanos();

  /** One unit of a workload: a request, or a few in a row. */
  @FunctionalInterface
  public interface Operation {
    void run(Client client, long number) throws IOException;
  }

  private final List<Endpoint> regions;
  private final int connections;
  private final Operation operation;

  public LoadGenerator(List<Endpoint> regions, int connections, Operation operation) {
    this.regions = regions;
    this.connections = connections;
    this.operation = operation;
  }

  /** Each connection starts an operation as soon as its last one has ended. */
  public Tally closedLoop(Duration length) throws InterruptedException {
    long end = System.nanoTime() + length.toNanos();
    return run(
        number -> {
          long now = System.nanoTime();
          return now - end < 0 ? OptionalLong.of(now) : OptionalLong.empty();
        });
  }

  /** A closed loop over the operations numbered below {@code count}. */
  public Tally once(long count) throws InterruptedException {
    return run(
        number -> number < count ? OptionalLong.of(System.nanoTime()) : OptionalLong.empty());
  }

  /**
   * Operations are due at even intervals, whatever became of earlier ones. Latency runs from the
   * due time, so a stall shows in every operation that had to wait for it.
   */
  public Tally openLoop(double perSecond, Duration length) throws InterruptedException {
    long start = System.nanoTime() + LEAD_NANOS;
    long count = Math.max(1, Math.round(perSecond * length.toNanos() / 1e9));
    return run(
        number ->
            number < count
                ? OptionalLong.of(start + Math.round(number * 1e9 / perSecond))
                : OptionalLong.empty());
  }

  private Tally run(LongFunction<OptionalLong> dueNanos) throws InterruptedException {
    AtomicLong numbers = new AtomicLong();
    Callable<Tally> worker = () -> work(numbers, dueNanos);
    ExecutorService threads = Executors.newFixedThreadPool(connections);
    Tally total = new Tally();
    long start = System.nanoTime();
    try {
      for (Future<Tally> part : threads.invokeAll(Collections.nCopies(connections, worker))) {
        total.add(part.get());
      }
    } catch (ExecutionException e) {
      throw new IllegalStateException(e.getCause());
    } finally {
      threads.shutdownNow();
    }
    total.addElapsed(System.nanoTime() - start);
    return total;
  }

  private Tally work(AtomicLong numbers, LongFunction<OptionalLong> dueNanos) throws IOException {
    Tally tally = new Tally();
    try (SocketClient client = new SocketClient(regions)) {
      while (!Thread.currentThread().isInterrupted()) {
        long number = numbers.getAndIncrement();
        OptionalLong due = dueNanos.apply(number);
        if (due.isEmpty()) {
          break;
        }
        while (due.getAsLong() - System.nanoTime() > 0) {
          LockSupport.parkNanos(due.getAsLong() - System.nanoTime());
        }
        try {
          operation.run(client, number);
        } catch (IOException e) {
          tally.fail(String.valueOf(e.getMessage()));
        }
        tally.record(client.takeEndNanos() - due.getAsLong());
      }
    }
    return tally;
  }
}
