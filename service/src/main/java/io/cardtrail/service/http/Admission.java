package io.cardtrail.service.http;

import io.cardtrail.service.latency.Operation;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Bounds the requests being worked on. One more is refused at once, and waits in no queue. */
final class Admission {
  private final Semaphore reads;
  private final Semaphore writes;
  private final Semaphore batches;

  Admission(Limits limits) {
    this.reads = new Semaphore(limits.reads());
    this.writes = new Semaphore(limits.writes());
    this.batches = new Semaphore(limits.batches());
  }

  Reply admit(Operation operation, Supplier<Reply> work) {
    Semaphore permits =
        switch (operation) {
          case READ, LOOKUP, FEATURES -> reads;
          case WRITE -> writes;
          case BATCH -> batches;
        };
    if (!permits.tryAcquire()) {
      throw new Problem(ErrorCode.OVERLOADED, "Too many requests of this kind are under way");
    }
    try {
      return work.get();
    } finally {
      permits.release();
    }
  }
}
