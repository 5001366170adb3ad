package io.cardtrail.service.http;

import static io.cardtrail.service.http.Parameter.CARD;
import static io.cardtrail.service.http.Parameter.DEADLINE;
import static io.cardtrail.service.http.Parameter.KNOWN_AT;

import com.google.common.base.Splitter;
import com.google.common.collect.Range;
import com.google.common.primitives.Ints;
import io.cardtrail.service.domain.Answer;
import io.cardtrail.service.domain.Days;
import io.cardtrail.service.domain.FeatureQuery;
import io.cardtrail.service.domain.FeatureQuery.Window;
import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.latency.Operation;
import io.cardtrail.service.ledger.Ledger;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/** Fraud features of a card, with or without a swipe that is not yet stored. */
final class FeatureResource {
  private static final int MAX_WINDOWS = 8;
  private static final long MAX_WINDOW_MILLIS = 400 * Days.MILLIS;
  private static final long NO_END = Long.MAX_VALUE;

  private static final Range<Long> PRINTABLE =
      Range.closed(
          Instant.parse("0000-01-01T00:00:00Z").toEpochMilli(),
          Instant.parse("9999-12-31T23:59:59.999Z").toEpochMilli());

  private static final Parameter AT =
      Parameter.query(
          "at", "Where the windows end. Default: they reach back from now, with no end.");
  private static final Parameter WINDOWS =
      Parameter.query(
          "windows", "Up to 8 lengths in m, h or d, each at most 400d. Default: `1h,24h,7d,30d`.");
  private static final List<Window> DEFAULT_WINDOWS = parseWindows("1h,24h,7d,30d");

  private final Ledger ledger;
  private final CardTurns turns;
  private final TransactionReader reader;
  private final InstantSource clock;

  FeatureResource(Ledger ledger, CardTurns turns, TransactionReader reader, InstantSource clock) {
    this.ledger = ledger;
    this.turns = turns;
    this.reader = reader;
    this.clock = clock;
  }

  List<Route> routes() {
    return List.of(
        Route.of("getFeatures", "GET", "/v1/cards/{card}/features")
            .summary("Read a card's fraud features")
            .allow(Scope.READ)
            .timedAs(Operation.FEATURES)
            .parameters(CARD, AT, KNOWN_AT, WINDOWS, DEADLINE)
            .answers(200, "Features", "Exact figures for each window.")
            .fails(ErrorCode.ANSWER_TOO_LARGE)
            .to(this::ofCard),
        Route.of("scoreSwipe", "POST", "/v1/features")
            .summary("Read the features with one swipe counted, and store nothing")
            .allow(Scope.READ)
            .timedAs(Operation.FEATURES)
            .parameters(WINDOWS, DEADLINE)
            .body("NewTransaction", TransactionReader.MAX_BYTES)
            .answers(200, "Features", "The swipe counts once, whether it is stored or not.")
            .fails(ErrorCode.ANSWER_TOO_LARGE, ErrorCode.INVALID_FIELD)
            .to(this::ofSwipe));
  }

  private Reply ofCard(Call call) {
    String card = call.card();
    Optional<Long> knownAt = printableTime(call, KNOWN_AT);
    Optional<Long> at = printableTime(call, AT);
    return answer(
        call,
        new FeatureQuery(
            card,
            at.or(() -> knownAt).orElseGet(clock::millis),
            at.orElse(NO_END),
            knownAt.orElse(NO_END),
            windows(call),
            null));
  }

  /** The answer repeats the time in UTC, where an offset can have moved it out of RFC 3339. */
  private static Optional<Long> printableTime(Call call, Parameter parameter) {
    Optional<Long> time = call.time(parameter);
    if (time.isPresent() && !PRINTABLE.contains(time.get())) {
      throw parameter.refuse("must lie in the years 0000 to 9999 in UTC");
    }
    return time;
  }

  private Reply ofSwipe(Call call) {
    List<Window> windows = windows(call);
    Transaction swipe = reader.swipe(call.body());
    return answer(
        call, new FeatureQuery(swipe.card(), swipe.occurredAt(), NO_END, NO_END, windows, swipe));
  }

  private Reply answer(Call call, FeatureQuery query) {
    Answer<byte[]> answer =
        call.withinDeadline(
            until -> turns.inTurn(query.card(), until, () -> ledger.features(query, until)));
    return Reply.json(200, answer.value()).from(answer);
  }

  private static List<Window> windows(Call call) {
    return call.parse(WINDOWS, FeatureResource::parseWindows).orElse(DEFAULT_WINDOWS);
  }

  private static List<Window> parseWindows(String text) {
    List<String> names = Splitter.on(',').trimResults().splitToStream(text).distinct().toList();
    if (names.size() > MAX_WINDOWS) {
      throw WINDOWS.refuse("may list at most " + MAX_WINDOWS);
    }
    return names.stream().map(FeatureResource::parseWindow).toList();
  }

  private static Window parseWindow(String name) {
    int unitAt = Math.max(0, name.length() - 1);
    Integer count = Ints.tryParse(name.substring(0, unitAt));
    long unitMillis =
        switch (name.substring(unitAt)) {
          case "m" -> 60_000;
          case "h" -> 3_600_000;
          case "d" -> Days.MILLIS;
          default -> 0;
        };
    long lengthMillis = count == null ? 0 : count * unitMillis;
    if (lengthMillis <= 0 || lengthMillis > MAX_WINDOW_MILLIS) {
      throw WINDOWS.refuse("must be lengths from 1m to 400d, like 15m,24h,7d");
    }
    return new Window(name, lengthMillis);
  }
}
