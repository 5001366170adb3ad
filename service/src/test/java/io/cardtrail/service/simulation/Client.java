package io.cardtrail.service.simulation;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.cardtrail.service.domain.Answer;
import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Days;
import io.cardtrail.service.domain.Deadline;
import io.cardtrail.service.domain.FeatureQuery;
import io.cardtrail.service.domain.Fingerprint;
import io.cardtrail.service.domain.Order;
import io.cardtrail.service.domain.Page;
import io.cardtrail.service.domain.Position;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.SliceQuery;
import io.cardtrail.service.domain.Submission;
import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.domain.Written;
import io.cardtrail.service.json.TransactionJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Makes requests of one instance, and has every answer checked against the promises. */
record Client(Instance instance, Promises promises) {
  private static final ObjectMapper JSON = new ObjectMapper();

  List<Written> write(List<Transaction> transactions, boolean queueOnly) {
    transactions.forEach(promises::sent);
    List<Written> results =
        instance
            .engine
            .ledger()
            .write(transactions.stream().map(Submission::new).toList(), queueOnly);
    results.forEach(written -> promises.answered(instance, written));
    return results;
  }

  List<Recorded> history(String card) {
    return slice(card, 0, Long.MAX_VALUE, Order.DESC, 1000);
  }

  /** Follows the cursor to the end. Each page is a read of its own. */
  List<Recorded> slice(String card, long from, long to, Order order, int limit) {
    List<Recorded> all = new ArrayList<>();
    int sign = order == Order.ASC ? 1 : -1;
    Position after = null;
    do {
      long began = promises.now();
      SliceQuery query = new SliceQuery(card, from, to, order, limit, after, Long.MAX_VALUE);
      Answer<Page> answer = instance.engine.ledger().slice(query, Deadline.NONE);
      List<Recorded> rows = rowsOf(answer.value());
      Position next = answer.value().next();
      Predicate<Transaction> asked =
          row ->
              row.card().equals(card)
                  && from <= row.occurredAt()
                  && row.occurredAt() < to
                  && (query.after() == null || sign * row.position().compareTo(query.after()) > 0)
                  && (next == null || sign * row.position().compareTo(next) <= 0);
      promises.shown(instance, began, answer, asked, rows);
      Promises.require(
          next == null ? rows.size() <= limit : rows.size() == limit,
          "a page of %d has %d rows",
          limit,
          rows.size());
      all.addAll(rows);
      after = next;
    } while (after != null);
    for (int i = 1; i < all.size(); i++) {
      int step =
          all.get(i).transaction().position().compareTo(all.get(i - 1).transaction().position());
      Promises.require(sign * step > 0, "%s is out of order", all.get(i).transaction().id());
    }
    return all;
  }

  Optional<Recorded> lookup(CardId key) {
    long began = promises.now();
    Answer<Optional<Recorded>> answer = instance.engine.ledger().lookup(key, Deadline.NONE);
    promises.shown(
        instance, began, answer, row -> row.key().equals(key), answer.value().stream().toList());
    return answer.value();
  }

  /** The count of the longest window. */
  long count(String card) {
    long began = promises.now();
    List<FeatureQuery.Window> windows = List.of(new FeatureQuery.Window("all", 400 * Days.MILLIS));
    FeatureQuery query =
        new FeatureQuery(
            card, instance.clock.millis(), Long.MAX_VALUE, Long.MAX_VALUE, windows, null);
    Answer<byte[]> answer = instance.engine.ledger().features(query, Deadline.NONE);
    try {
      long count = JSON.readTree(answer.value()).at("/windows/all/count").asLong(-1);
      promises.counted(instance, began, answer, card, count);
      return count;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** These rows have no nested object and no brace in a text, so a brace ends one. */
  private static List<Recorded> rowsOf(Page page) {
    List<Recorded> rows = new ArrayList<>();
    for (ByteBuffer run : page.runs()) {
      byte[] bytes = new byte[run.remaining()];
      run.get(bytes);
      for (int start = 0, end = 0; end < bytes.length; end++) {
        if (bytes[end] == '}') {
          Recorded row = TransactionJson.read(bytes, start, end + 1 - start, 0);
          rows.add(
              new Recorded(row.transaction(), row.recordedAt(), Fingerprint.of(row.transaction())));
          start = end + 2;
        }
      }
    }
    return rows;
  }
}
