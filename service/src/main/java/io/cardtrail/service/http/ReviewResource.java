package io.cardtrail.service.http;

import static io.cardtrail.service.http.Parameter.CARD;
import static io.cardtrail.service.http.Parameter.CURSOR;
import static io.cardtrail.service.http.Parameter.ID;

import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Conflict;
import io.cardtrail.service.domain.DeadLetter;
import io.cardtrail.service.ledger.Operations;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What waits for an operator: conflicts and dead letters. */
final class ReviewResource {
  private static final String CONFLICTS = "/v1/conflicts";
  private static final String DEAD_LETTERS = "/v1/dead-letters";
  private static final long MAX_LIMIT = 1_000;
  private static final long DEFAULT_LIMIT = 100;

  private static final Parameter LIMIT =
      Parameter.query("limit", "1 to " + MAX_LIMIT + ". Default: " + DEFAULT_LIMIT + ".")
          .typed("integer");
  private static final Parameter NUMBER =
      Parameter.path("number", "The dead letter's number on this instance.").typed("integer");

  private final Operations operations;

  record ConflictPage(List<Conflict> conflicts, @Nullable String next) {}

  record DeadLetterPage(List<DeadLetter> deadLetters, @Nullable String next) {}

  ReviewResource(Operations operations) {
    this.operations = operations;
  }

  List<Route> routes() {
    return List.of(
        Route.of("listConflicts", "GET", CONFLICTS)
            .summary("List ids that were accepted with more than one content")
            .parameters(LIMIT, CURSOR)
            .answers(200, "ConflictPage", "Those not yet acknowledged.")
            .to(this::conflicts),
        Route.of("acknowledgeConflict", "POST", "/v1/cards/{card}/conflicts/{id}/acknowledgement")
            .summary("Take a conflict off the list; both versions stay stored")
            .parameters(CARD, ID)
            .answers(204, null, "Acknowledged.")
            .fails(ErrorCode.NOT_FOUND)
            .to(call -> done(operations.acknowledgeConflict(call.cardAndId()), "conflict")),
        Route.of("listDeadLetters", "GET", DEAD_LETTERS)
            .summary("List this instance's queued writes that Cassandra will not take")
            .parameters(LIMIT, CURSOR)
            .answers(200, "DeadLetterPage", "Each with its reason.")
            .to(this::deadLetters),
        Route.of("retryDeadLetter", "POST", DEAD_LETTERS + "/{number}/retry")
            .summary("Put a dead letter back in the queue")
            .parameters(NUMBER)
            .answers(204, null, "Queued again.")
            .fails(ErrorCode.NOT_FOUND)
            .to(call -> done(operations.retryDeadLetter(number(call)), "dead letter")),
        Route.of("discardDeadLetter", "DELETE", DEAD_LETTERS + "/{number}")
            .summary("Discard a dead letter for good")
            .parameters(NUMBER)
            .answers(204, null, "Discarded.")
            .fails(ErrorCode.NOT_FOUND)
            .to(call -> done(operations.discardDeadLetter(number(call)), "dead letter")));
  }

  private Reply conflicts(Call call) {
    int limit = limit(call);
    CardId after =
        call.text(CURSOR)
            .map(cursor -> Cursors.read(CONFLICTS, cursor, 2))
            .map(words -> new CardId(words.get(0), words.get(1)))
            .orElse(null);
    List<Conflict> found = operations.conflicts(after, limit + 1);
    String next = next(CONFLICTS, found, limit, last -> List.of(last.card(), last.id()));
    return Reply.ok(new ConflictPage(found.stream().limit(limit).toList(), next));
  }

  private Reply deadLetters(Call call) {
    int limit = limit(call);
    long after =
        call.text(CURSOR)
            .map(cursor -> Cursors.number(Cursors.read(DEAD_LETTERS, cursor, 1).get(0)))
            .orElse(0L);
    List<DeadLetter> found = operations.deadLetters(after, limit + 1);
    String next = next(DEAD_LETTERS, found, limit, last -> List.of(Long.toString(last.number())));
    return Reply.ok(new DeadLetterPage(found.stream().limit(limit).toList(), next));
  }

  /** One item more than the limit was asked for, to learn whether any follows. */
  private static <T> @Nullable String next(
      String list, List<T> found, int limit, Function<T, List<String>> position) {
    return found.size() > limit ? Cursors.write(list, position.apply(found.get(limit - 1))) : null;
  }

  private static int limit(Call call) {
    return call.integer(LIMIT, 1, MAX_LIMIT).orElse(DEFAULT_LIMIT).intValue();
  }

  private static long number(Call call) {
    return call.integer(NUMBER, 0, Long.MAX_VALUE).orElseThrow(() -> NUMBER.refuse("is required"));
  }

  private static Reply done(boolean existed, String what) {
    if (!existed) {
      throw new Problem(ErrorCode.NOT_FOUND, "There is no such " + what);
    }
    return Reply.noContent();
  }
}
