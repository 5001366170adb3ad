package io.cardtrail.ops.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.bench.load.Client;
import io.cardtrail.ops.bench.load.Endpoint;
import io.cardtrail.ops.bench.load.LoadGenerator;
import io.cardtrail.ops.bench.load.Request;
import io.cardtrail.ops.bench.load.SocketClient;
import io.cardtrail.ops.bench.load.Tally;
import io.cardtrail.ops.bench.load.UnexpectedStatus;
import io.cardtrail.ops.bench.workloads.Dataset;
import io.cardtrail.ops.bench.workloads.Requests;
import io.cardtrail.service.domain.Transaction;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Fills a store through its batch API. How far it got is noted in the store itself, on a card of
 * its own, so a later run reuses or resumes exactly what the store still has.
 */
record Loader(Endpoint front) {
  private static final int BATCH_ROWS = 10_000;
  private static final int BATCHES_IN_FLIGHT = 2;
  private static final int ROWS_BETWEEN_NOTES = 100_000;
  private static final int ATTEMPTS = 120;

  /** Returns whether there was anything to load. Progress is told the number of cards done. */
  boolean ensure(Dataset data, IntConsumer progress) throws IOException, InterruptedException {
    try (SocketClient client = new SocketClient(List.of(front))) {
      int done = loadedCards(client, data);
      boolean needed = done < data.cards();
      while (done < data.cards()) {
        List<Transaction> rows = new ArrayList<>();
        while (done < data.cards() && rows.size() < ROWS_BETWEEN_NOTES) {
          rows.addAll(data.rows(done++));
        }
        // A batch costs by the days of cards in it, so each day's rows go together.
        rows.sort(Comparator.comparing(Transaction::card).thenComparing(Transaction::position));
        send(rows);
        send(List.of(Transaction.purchase("n" + done, notes(data), 0, done, "EUR")));
        progress.accept(done);
      }
      return needed;
    }
  }

  private static int loadedCards(Client client, Dataset data) throws IOException {
    Request read = Requests.slice(notes(data), 0, 1, "limit=" + Requests.MOST_ROWS);
    int cards = 0;
    for (JsonNode note : Requests.parse(fetch(client, read)).path("transactions")) {
      cards = Math.max(cards, note.path("amount").asInt());
    }
    return cards;
  }

  private static String notes(Dataset data) {
    return "loaded_" + data.name();
  }

  private void send(List<Transaction> rows) throws InterruptedException {
    List<List<Transaction>> batches = Lists.partition(rows, BATCH_ROWS);
    Tally tally =
        new LoadGenerator(
                List.of(front),
                BATCHES_IN_FLIGHT,
                (client, n) -> store(client, batches.get((int) n)))
            .once(batches.size());
    if (tally.errors() > 0) {
      throw new CommandFailure("loading failed: " + tally.firstError());
    }
  }

  private static void store(Client client, List<Transaction> batch) throws IOException {
    for (JsonNode result : Requests.parse(fetch(client, Requests.batch(batch))).path("results")) {
      if (result.path("status").asInt() / 100 != 2) {
        throw new IOException(result.toString());
      }
    }
  }

  private static byte[] fetch(Client client, Request request) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        return client.fetch(request);
      } catch (UnexpectedStatus e) {
        if (!e.worthRetrying() || attempt == ATTEMPTS) {
          throw e;
        }
        Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(1));
      }
    }
  }
}
