package io.cardtrail.ops.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Strings;
import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.bench.load.Client;
import io.cardtrail.ops.bench.load.SocketClient;
import io.cardtrail.ops.bench.workloads.Dataset;
import io.cardtrail.ops.bench.workloads.Requests;
import io.cardtrail.ops.bench.workloads.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Holds each store's answers against the first store's, byte for byte but for {@code recordedAt},
 * and against the generated rows, so that stores cannot agree on having nothing.
 */
final class Agreement {
  private static final Pattern RECORDED_AT = Pattern.compile(",\"recordedAt\":\"[^\"]*\"");
  private static final int OPERATIONS = 40;
  private static final int BULKY_OPERATIONS = 2;
  private static final int EXCERPT = 60;

  private record Exchange(String target, String answer) {}

  private final Workload workload;
  private final Dataset data;
  private final long seed;
  private final List<Exchange> reference = new ArrayList<>();
  private String referenceStore = "";

  /** A workload that writes needs cards that no earlier run wrote to. */
  Agreement(Workload workload, Dataset data, long seed) {
    this.workload = workload;
    this.data = data;
    this.seed = seed;
  }

  /** Uses one region only: between two, the lag would make answers differ. */
  void check(Contender contender) throws IOException {
    try (SocketClient client = new SocketClient(contender.endpoints())) {
      check(contender.name(), request -> client.fetch(request.through(0)));
    }
  }

  void check(String store, Client front) throws IOException {
    List<Exchange> exchanges = new ArrayList<>();
    Client recording =
        request -> {
          byte[] answer = front.fetch(request);
          String text = RECORDED_AT.matcher(new String(answer, UTF_8)).replaceAll("");
          exchanges.add(new Exchange(request.target(), text));
          return answer;
        };
    boolean bulky = data.cards() == 1 || workload.traffic().rowsWritten() > 1;
    SplittableRandom random = new SplittableRandom(seed);
    for (int i = 0; i < (bulky ? BULKY_OPERATIONS : OPERATIONS); i++) {
      workload.traffic().script().run(recording, data, random);
    }
    for (int card : IntStream.of(0, data.cards() - 1).distinct().toArray()) {
      requireRows(store, card, recording.fetch(Requests.window(data, card)));
    }
    if (reference.isEmpty()) {
      reference.addAll(exchanges);
      referenceStore = store;
    }
    // The last exchanges are the same requests, so a store that made fewer differs before them.
    for (int i = 0; i < Math.min(exchanges.size(), reference.size()); i++) {
      compare(store, reference.get(i), exchanges.get(i));
    }
  }

  private void requireRows(String store, int card, byte[] window) throws IOException {
    Set<String> ids = new HashSet<>();
    for (JsonNode row : Requests.parse(window).path("transactions")) {
      ids.add(row.path("id").asText());
    }
    long missing = data.rows(card).stream().filter(row -> !ids.contains(row.id())).count();
    if (missing > 0) {
      throw new CommandFailure(
          "%s: %s lacks %s rows of the card %s. --fresh loads the data again."
              .formatted(workload.name(), store, missing, data.card(card)));
    }
  }

  private void compare(String store, Exchange expected, Exchange actual) {
    if (!expected.answer().equals(actual.answer())) {
      int from =
          Math.max(0, Strings.commonPrefix(expected.answer(), actual.answer()).length() - EXCERPT);
      throw new CommandFailure(
          "%s: the answers to %s differ. %s has `%s` where %s has `%s`."
              .formatted(
                  workload.name(),
                  expected.target(),
                  referenceStore,
                  excerpt(expected, from),
                  store,
                  excerpt(actual, from)));
    }
  }

  private static String excerpt(Exchange exchange, int from) {
    return exchange
        .answer()
        .substring(from, Math.min(exchange.answer().length(), from + 2 * EXCERPT));
  }
}
