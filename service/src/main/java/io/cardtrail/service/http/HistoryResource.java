package io.cardtrail.service.http;

import static io.cardtrail.service.http.Parameter.CARD;
import static io.cardtrail.service.http.Parameter.CURSOR;
import static io.cardtrail.service.http.Parameter.DEADLINE;
import static io.cardtrail.service.http.Parameter.ID;
import static io.cardtrail.service.http.Parameter.KNOWN_AT;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.cardtrail.service.domain.Answer;
import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Days;
import io.cardtrail.service.domain.Order;
import io.cardtrail.service.domain.Page;
import io.cardtrail.service.domain.Position;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.SliceQuery;
import io.cardtrail.service.domain.Spelled;
import io.cardtrail.service.json.TransactionJson;
import io.cardtrail.service.latency.Operation;
import io.cardtrail.service.ledger.Ledger;
import java.nio.ByteBuffer;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A card's transactions, by time or by id. */
final class HistoryResource {
  private static final long MAX_LIMIT = 50_000;
  private static final long DEFAULT_LIMIT = 1_000;
  private static final long DEFAULT_SPAN_MILLIS = 30 * Days.MILLIS;
  private static final byte[] COMMA = {','};

  private static final Parameter FROM =
      Parameter.query(
          "from", "Inclusive: a time or a UTC date. Default: 30 days before `to` or now.");
  private static final Parameter TO = Parameter.query("to", "Exclusive. Default: no end.");
  private static final Parameter ORDER =
      Parameter.query("order", "`desc` (default) or `asc`, by `occurredAt` and then `id`.");
  private static final Parameter LIMIT =
      Parameter.query("limit", "1 to " + MAX_LIMIT + ". Default: " + DEFAULT_LIMIT + ".")
          .typed("integer");

  private final Ledger ledger;
  private final CardTurns turns;
  private final InstantSource clock;

  HistoryResource(Ledger ledger, CardTurns turns, InstantSource clock) {
    this.ledger = ledger;
    this.turns = turns;
    this.clock = clock;
  }

  List<Route> routes() {
    return List.of(
        Route.of("listTransactions", "GET", "/v1/cards/{card}/transactions")
            .summary("Read a slice of a card's history")
            .allow(Scope.READ)
            .timedAs(Operation.READ)
            .parameters(CARD, FROM, TO, ORDER, LIMIT, CURSOR, KNOWN_AT, DEADLINE)
            .answers(200, "TransactionPage", "One page. `next` is null when nothing follows.")
            .fails(ErrorCode.ANSWER_TOO_LARGE)
            .to(this::slice),
        Route.of("getTransaction", "GET", "/v1/cards/{card}/transactions/{id}")
            .summary("Read one transaction")
            .allow(Scope.READ)
            .timedAs(Operation.LOOKUP)
            .parameters(CARD, ID, DEADLINE)
            .answers(200, "Transaction", "The transaction.")
            .fails(ErrorCode.NOT_FOUND)
            .to(this::lookup));
  }

  private Reply lookup(Call call) {
    CardId key = call.cardAndId();
    Answer<Optional<Recorded>> answer = call.withinDeadline(until -> ledger.lookup(key, until));
    return answer
        .value()
        .map(row -> Reply.json(200, TransactionJson.bytes(row)))
        .orElseGet(
            () -> Reply.of(new Problem(ErrorCode.NOT_FOUND, "This card has no such transaction")))
        .from(answer);
  }

  private Reply slice(Call call) {
    String card = call.card();
    int limit = call.integer(LIMIT, 1, MAX_LIMIT).orElse(DEFAULT_LIMIT).intValue();
    SliceQuery query =
        call.text(CURSOR)
            .map(cursor -> resumed(call, card, limit, cursor))
            .orElseGet(() -> first(call, card, limit));
    Answer<Page> answer =
        call.withinDeadline(until -> turns.inTurn(card, until, () -> ledger.slice(query, until)));
    return Reply.ofParts(json(query, answer.value())).from(answer);
  }

  private SliceQuery first(Call call, String card, int limit) {
    Optional<Long> knownAt = call.time(KNOWN_AT);
    Optional<Long> to = call.time(TO);
    long from =
        call.time(FROM)
            .orElseGet(() -> to.or(() -> knownAt).orElseGet(clock::millis) - DEFAULT_SPAN_MILLIS);
    long end = to.orElse(Long.MAX_VALUE);
    if (from > end) {
      throw FROM.refuse("must not be after to");
    }
    Order order = call.choice(ORDER, Order.values()).orElse(Order.DESC);
    return new SliceQuery(card, from, end, order, limit, null, knownAt.orElse(Long.MAX_VALUE));
  }

  private static String cursor(SliceQuery query, Position last) {
    return Cursors.write(
        query.card(),
        List.of(
            Long.toString(query.from()),
            Long.toString(query.to()),
            query.order().text(),
            Long.toString(last.occurredAt()),
            last.id(),
            Long.toString(query.knownAt())));
  }

  private static SliceQuery resumed(Call call, String card, int limit, String cursor) {
    List<String> words = Cursors.read(card, cursor, 6);
    Order order = Spelled.find(Order.values(), words.get(2)).orElseThrow(Cursors::invalid);
    return new SliceQuery(
        card,
        unchanged(FROM, call.time(FROM), Cursors.number(words.get(0))),
        unchanged(TO, call.time(TO), Cursors.number(words.get(1))),
        unchanged(ORDER, call.choice(ORDER, Order.values()), order),
        limit,
        new Position(Cursors.number(words.get(3)), words.get(4)),
        unchanged(KNOWN_AT, call.time(KNOWN_AT), Cursors.number(words.get(5))));
  }

  private static <T> T unchanged(Parameter parameter, Optional<T> given, T inCursor) {
    if (!given.orElse(inCursor).equals(inCursor)) {
      throw parameter.refuse("differs from the request that gave the cursor");
    }
    return inCursor;
  }

  /** Neither a token nor a cursor has a character that JSON would escape. */
  private static List<ByteBuffer> json(SliceQuery query, Page page) {
    List<ByteBuffer> parts = new ArrayList<>(2 * page.runs().size() + 2);
    parts.add(ascii("{\"card\":\"" + query.card() + "\",\"transactions\":["));
    for (ByteBuffer run : page.runs()) {
      if (parts.size() > 1) {
        parts.add(ByteBuffer.wrap(COMMA));
      }
      parts.add(run);
    }
    Position last = page.next();
    String next = last == null ? "null" : '"' + cursor(query, last) + '"';
    parts.add(ascii("],\"next\":" + next + "}"));
    return parts;
  }

  private static ByteBuffer ascii(String text) {
    return ByteBuffer.wrap(text.getBytes(US_ASCII));
  }
}
