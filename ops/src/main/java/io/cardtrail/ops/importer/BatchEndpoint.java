package io.cardtrail.ops.importer;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import io.cardtrail.ops.ApiClient;
import io.cardtrail.ops.CommandFailure;
import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.net.ConnectException;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import javax.net.ssl.SSLException;

/** Sends batches to a service. Every item has an id, so sending one again is always safe. */
final class BatchEndpoint implements Destination {
  /** How long a batch may go on failing without one item getting through. */
  static final Duration PATIENCE = Duration.ofMinutes(2);

  private static final long FIRST_PAUSE_MILLIS = 100;
  private static final long LONGEST_PAUSE_MILLIS = 10_000;

  /** The items that have to be sent again, why, and the wait that the service asked for. */
  private record Setback(List<Item> items, String reason, long askedMillis) {
    static final Setback NONE = new Setback(List.of(), "", 0);
  }

  private final ApiClient api;
  private final boolean keepRecordedAt;
  private final Duration patience;
  private final PrintWriter progress;
  private volatile boolean reached;

  BatchEndpoint(ApiClient api, boolean keepRecordedAt, Duration patience, PrintWriter progress) {
    this.api = api;
    this.keepRecordedAt = keepRecordedAt;
    this.patience = patience;
    this.progress = progress;
  }

  @Override
  public List<Outcome> send(List<Item> batch) throws InterruptedException {
    List<Outcome> outcomes = new ArrayList<>(batch.size());
    Setback setback = attempt(batch, outcomes);
    long failingSince = System.nanoTime();
    long pauseMillis = FIRST_PAUSE_MILLIS;
    while (!setback.items().isEmpty()) {
      if (System.nanoTime() - failingSince > patience.toNanos()) {
        throw new CommandFailure(
            "Gave up after " + patience.toSeconds() + " s: " + setback.reason());
      }
      progress.println(
          "Trying " + Totals.plural(setback.items().size(), "row") + " again: " + setback.reason());
      progress.flush();
      long jittered = ThreadLocalRandom.current().nextLong(pauseMillis / 2, pauseMillis);
      Thread.sleep(Math.max(setback.askedMillis(), jittered));
      int settled = outcomes.size();
      setback = attempt(setback.items(), outcomes);
      if (outcomes.size() > settled) {
        failingSince = System.nanoTime();
      } else {
        pauseMillis = Math.min(2 * pauseMillis, LONGEST_PAUSE_MILLIS);
      }
    }
    return outcomes;
  }

  private Setback attempt(List<Item> items, List<Outcome> outcomes) throws InterruptedException {
    HttpResponse<String> answer;
    try {
      answer = post(items);
    } catch (CommandFailure e) {
      // Waiting mends neither a wrong address nor an untrusted certificate.
      if (!reached
          && (e.getCause() instanceof ConnectException || e.getCause() instanceof SSLException)) {
        throw e;
      }
      return new Setback(items, String.valueOf(e.getMessage()), 0);
    }
    reached = true;
    int status = answer.statusCode();
    if (isPassing(status)) {
      return new Setback(items, "the service answered " + status + ".", askedMillis(answer));
    }
    if (status == 413 && items.size() > 1) {
      // A proxy may allow less than the service does.
      for (List<Item> half : Lists.partition(items, (items.size() + 1) / 2)) {
        outcomes.addAll(send(half));
      }
      return Setback.NONE;
    }
    if (status == 403 && keepRecordedAt) {
      throw new CommandFailure(
          "Keeping recordedAt needs a key with the admin scope. Use one, or drop the times with"
              + " --map recordedAt=.");
    }
    return settle(items, ApiClient.json(answer).path("results"), outcomes);
  }

  private HttpResponse<String> post(List<Item> items) {
    ByteArrayOutputStream body =
        new ByteArrayOutputStream(items.stream().mapToInt(item -> item.json.length + 1).sum());
    for (Item item : items) {
      body.writeBytes(item.json);
      body.write('\n');
    }
    return api.send(
        api.request("/v1/transactions/batch" + (keepRecordedAt ? "?keepRecordedAt=true" : ""))
            .header("Content-Type", "application/x-ndjson")
            .POST(BodyPublishers.ofByteArray(body.toByteArray())));
  }

  private Setback settle(List<Item> items, JsonNode results, List<Outcome> outcomes) {
    if (!results.isArray() || results.size() != items.size()) {
      throw new CommandFailure(api.url() + " did not answer with one result for each row.");
    }
    List<Item> again = new ArrayList<>();
    String reason = "";
    for (int at = 0; at < items.size(); at++) {
      int status = results.get(at).path("status").asInt();
      String detail = results.get(at).path("detail").asText("");
      if (isPassing(status)) {
        again.add(items.get(at));
        reason = Masking.printable(detail);
      } else {
        outcomes.add(new Outcome(items.get(at), verdict(status), detail));
      }
    }
    return new Setback(again, reason, 0);
  }

  private static Verdict verdict(int status) {
    return switch (status) {
      case 201 -> Verdict.STORED;
      case 200 -> Verdict.ALREADY_STORED;
      case 202 -> Verdict.QUEUED;
      default -> Verdict.REJECTED;
    };
  }

  private static boolean isPassing(int status) {
    return status == 408 || status == 429 || status >= 500;
  }

  private long askedMillis(HttpResponse<String> answer) {
    long seconds = answer.headers().firstValue("Retry-After").map(Longs::tryParse).orElse(0L);
    return 1000 * Math.min(seconds, patience.toSeconds());
  }
}
