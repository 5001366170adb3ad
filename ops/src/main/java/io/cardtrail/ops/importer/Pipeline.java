package io.cardtrail.ops.importer;

import com.google.common.base.Throwables;
import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.importer.Destination.Outcome;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Keeps two batches in flight while the caller reads on. Outcomes come on the caller's thread. */
final class Pipeline implements AutoCloseable {
  private static final int IN_FLIGHT = 2;

  private final ExecutorService senders = Executors.newFixedThreadPool(IN_FLIGHT);
  private final CompletionService<List<Outcome>> answers = new ExecutorCompletionService<>(senders);
  private final Destination destination;
  private final Consumer<List<Outcome>> outcomes;
  private int pending;

  Pipeline(Destination destination, Consumer<List<Outcome>> outcomes) {
    this.destination = destination;
    this.outcomes = outcomes;
  }

  void send(List<Item> batch) {
    if (pending == IN_FLIGHT) {
      awaitOne();
    }
    var unused = answers.submit(() -> destination.send(batch));
    pending++;
  }

  void finish() {
    while (pending > 0) {
      awaitOne();
    }
  }

  private void awaitOne() {
    try {
      pending--;
      outcomes.accept(answers.take().get());
    } catch (ExecutionException e) {
      Throwables.throwIfUnchecked(Objects.requireNonNullElse(e.getCause(), e));
      throw new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CommandFailure("The import was interrupted.", e);
    }
  }

  @Override
  public void close() {
    senders.shutdownNow();
  }
}
