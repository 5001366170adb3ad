package io.cardtrail.ops.bench.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.cardtrail.ops.bench.load.Client;
import io.cardtrail.ops.bench.load.Request;
import io.cardtrail.service.domain.Days;
import io.cardtrail.service.domain.Transaction;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the workloads do in one operation. */
final class Scripts {
  static final int BATCH_ROWS = 1000;
  private static final int PAGE_ROWS = 1000;
  private static final long HOUR_MILLIS = 3_600_000;
  private static final Pattern NEXT = Pattern.compile("\"next\":\"([^\"]+)\"");
  private static final int TAIL_BYTES = 1024;

  private Scripts() {}

  static void window(Client client, Dataset data, SplittableRandom random) throws IOException {
    client.send(Requests.window(data, random.nextInt(data.cards())));
  }

  static Script slice(String parameters) {
    return (client, data, random) ->
        client.send(Requests.slice(data, random.nextInt(data.cards()), parameters));
  }

  /** One request in ten is a write, and one write in five is dated one to four weeks back. */
  static Script live(int regions) {
    return (client, data, random) -> {
      Request request;
      if (random.nextInt(10) > 0) {
        request = Requests.window(data, random.nextInt(data.cards()));
      } else {
        int daysBack = random.nextInt(5) == 0 ? random.nextInt(7, 29) : 0;
        request = Requests.write(newRow(data, random, daysBack));
      }
      client.send(request.through(random.nextInt(regions)));
    };
  }

  static void everyPage(Client client, Dataset data, SplittableRandom random) throws IOException {
    int card = random.nextInt(data.cards());
    Request request = Requests.slice(data, card, "limit=" + PAGE_ROWS);
    while (true) {
      byte[] page = client.fetch(request);
      // The cursor comes last. Parsing the rows would time the client more than the store.
      int tail = Math.min(page.length, TAIL_BYTES);
      Matcher next = NEXT.matcher(new String(page, page.length - tail, tail, UTF_8));
      if (!next.find()) {
        return;
      }
      request = Requests.nextPage(data.card(card), next.group(1), PAGE_ROWS);
    }
  }

  static void lookup(Client client, Dataset data, SplittableRandom random) throws IOException {
    int card = random.nextInt(data.cards());
    client.send(Requests.lookup(data.row(card, random.nextInt(data.rowCount(card)))));
  }

  static void features(Client client, Dataset data, SplittableRandom random) throws IOException {
    client.send(Requests.features(data, random.nextInt(data.cards())));
  }

  static void swipe(Client client, Dataset data, SplittableRandom random) throws IOException {
    Transaction swipe = newRow(data, random, 0);
    client.send(Requests.score(swipe));
    client.stopClock();
    client.send(Requests.write(swipe));
  }

  static void write(Client client, Dataset data, SplittableRandom random) throws IOException {
    client.send(Requests.write(newRow(data, random, 0)));
  }

  static void batch(Client client, Dataset data, SplittableRandom random) throws IOException {
    List<Transaction> rows = new ArrayList<>(BATCH_ROWS);
    while (rows.size() < BATCH_ROWS) {
      rows.add(newRow(data, random, 0));
    }
    for (JsonNode result : Requests.parse(client.fetch(Requests.batch(rows))).path("results")) {
      if (result.path("status").asInt() != 201) {
        throw new IOException("an item of a batch was not stored: " + result);
      }
    }
  }

  /** A transaction of a random card, in the last hour of the data or of a day before. */
  private static Transaction newRow(Dataset data, SplittableRandom random, int daysBack) {
    long at = Days.startOf(data.endDay() - daysBack) - 1 - random.nextLong(HOUR_MILLIS);
    return Purchases.draw(random, data.card(random.nextInt(data.cards())), at);
  }
}
