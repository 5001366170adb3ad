package io.cardtrail.ops.drill;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/**
 * Sends requests at even intervals until it is closed, whatever became of earlier ones. Each is
 * told when it was due, so a stall shows in every request that had to wait for it.
 */
final class Load implements AutoCloseable {
  /** Past this, requests wait for their turn, and the wait counts as latency. */
  private static final int MAX_IN_FLIGHT = 1000;

  private static final double FIRST_SHARE_OF_RATE = 0.1;

  private final Supplier<LongConsumer> requests;
  private final History history;
  private final int perSecond;
  private final Duration ramp;
  private final Semaphore room = new Semaphore(MAX_IN_FLIGHT);
  private final ExecutorService senders = Executors.newCachedThreadPool();
  private final Thread pacer = new Thread(this::pace, "drill-load");
  private volatile boolean closing;

  /** Starts at once. The rate is reached after the ramp, which spares cold JVMs. */
  Load(Supplier<LongConsumer> requests, History history, int perSecond, Duration ramp) {
    this.requests = requests;
    this.history = history;
    this.perSecond = perSecond;
    this.ramp = ramp;
    pacer.start();
  }

  private void pace() {
    long start = history.nowNanos();
    long due = start;
    while (!closing) {
      long early = due - history.nowNanos();
      if (early > 0) {
        LockSupport.parkNanos(early);
      } else {
        send(requests.get(), due);
        double share = FIRST_SHARE_OF_RATE + (due - start + 1.0) / ramp.toNanos();
        due += Math.round(1e9 / (perSecond * Math.min(1, share)));
      }
    }
  }

  private void send(LongConsumer request, long dueNanos) {
    room.acquireUninterruptibly();
    senders.execute(
        () -> {
          try {
            request.accept(dueNanos);
          } finally {
            room.release();
          }
        });
  }

  /** Returns when every request that was sent has ended. */
  @Override
  public void close() {
    closing = true;
    Uninterruptibles.joinUninterruptibly(pacer);
    senders.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(senders);
  }
}
