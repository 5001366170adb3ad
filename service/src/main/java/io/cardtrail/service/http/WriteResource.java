package io.cardtrail.service.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.base.CharMatcher;
import io.cardtrail.service.domain.FieldRules;
import io.cardtrail.service.domain.Submission;
import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.domain.Written;
import io.cardtrail.service.json.TransactionJson;
import io.cardtrail.service.latency.Operation;
import io.cardtrail.service.ledger.Ledger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stores transactions, one or many at a time. */
final class WriteResource {
  static final String REPLAYED = "Idempotent-Replayed";
  static final String LINES_TYPE = "application/x-ndjson";

  private static final String RESPOND_ASYNC = "respond-async";
  private static final Parameter KEY =
      Parameter.header("Idempotency-Key", "The transaction's id, if the body has none.");
  private static final Parameter PREFER =
      Parameter.header("Prefer", "`respond-async` answers 202 once it is on this instance's disk.");
  private static final Parameter KEEP_RECORDED_AT =
      Parameter.query("keepRecordedAt", "Keep each item's `recordedAt`. Needs `admin` as well.")
          .typed("boolean");

  private final Ledger ledger;
  private final TransactionReader reader;

  record BatchResult(long failed, List<ItemResult> results) {}

  /** An item that has no valid id has a null one. */
  record ItemResult(
      @Nullable String id,
      int status,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable ErrorCode code,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String detail,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String field) {

    static ItemResult of(Written written) {
      String id = written.stored().transaction().id();
      return written.outcome() == Written.Outcome.ID_REUSED
          ? of(id, idReused())
          : new ItemResult(id, statusOf(written), null, null, null);
    }

    static ItemResult of(@Nullable String id, Problem problem) {
      return new ItemResult(
          id, problem.code().status(), problem.code(), problem.detail(), problem.field());
    }
  }

  WriteResource(Ledger ledger, TransactionReader reader) {
    this.ledger = ledger;
    this.reader = reader;
  }

  List<Route> routes() {
    return List.of(
        Route.of("storeTransaction", "POST", "/v1/transactions")
            .summary("Store one transaction")
            .allow(Scope.WRITE)
            .timedAs(Operation.WRITE)
            .parameters(KEY, PREFER)
            .body("NewTransaction", TransactionReader.MAX_BYTES)
            .answers(201, "Transaction", "Stored at a quorum.")
            .answers(200, "Transaction", "It was stored before.")
            .answers(202, "Transaction", "On this instance's disk, to be stored later.")
            .fails(
                ErrorCode.INVALID_FIELD,
                ErrorCode.ID_REUSED,
                ErrorCode.QUEUE_FULL,
                ErrorCode.DRAINING)
            .to(this::single),
        Route.of("storeBatch", "POST", "/v1/transactions/batch")
            .summary("Store up to 10,000 transactions of any cards")
            .allow(Scope.WRITE)
            .timedAs(Operation.BATCH)
            .parameters(KEEP_RECORDED_AT, PREFER)
            .body(Schemas.BATCH, BatchItems.MAX_BYTES)
            .answers(200, "BatchResult", "Each item succeeds or fails alone.")
            .fails(ErrorCode.QUEUE_FULL, ErrorCode.DRAINING)
            .to(this::batch));
  }

  private Reply single(Call call) {
    // The header's specification puts its value in quotes, and most clients do not.
    Optional<String> key = call.text(KEY).map(CharMatcher.is('"')::trimFrom);
    Transaction transaction = reader.single(call.body(), key);
    Written written = write(call, List.of(new Submission(transaction))).get(0);
    String location = "/v1/cards/" + transaction.card() + "/transactions/" + transaction.id();
    Reply reply =
        switch (written.outcome()) {
          case CREATED, QUEUED -> stored(written).with("Location", location);
          case REPLAYED -> stored(written).with(REPLAYED, "true");
          case ID_REUSED -> Reply.of(idReused());
        };
    return reply.from(written.datacenter(), written.mode());
  }

  private Reply batch(Call call) {
    if (call.text(KEY).isPresent()) {
      throw KEY.refuse("does not apply to a batch, where each item has its own id");
    }
    boolean keepRecordedAt = call.flag(KEEP_RECORDED_AT);
    if (keepRecordedAt && !call.has(Scope.ADMIN)) {
      throw new Problem(ErrorCode.FORBIDDEN, "keepRecordedAt needs a key with the scope admin");
    }
    List<ByteBuffer> items =
        call.hasContentType(LINES_TYPE)
            ? BatchItems.ofLines(call.body())
            : BatchItems.ofArray(call.body());
    List<Submission> sound = new ArrayList<>(items.size());
    List<Optional<ItemResult>> refusals = new ArrayList<>(items.size());
    for (ByteBuffer item : items) {
      refusals.add(read(item, keepRecordedAt, sound));
    }
    List<Written> written = sound.isEmpty() ? List.of() : write(call, sound);
    Iterator<Written> inOrder = written.iterator();
    List<ItemResult> results = new ArrayList<>(items.size());
    for (Optional<ItemResult> refusal : refusals) {
      results.add(refusal.orElseGet(() -> ItemResult.of(inOrder.next())));
    }
    long failed = results.stream().filter(result -> result.code() != null).count();
    Reply reply = Reply.ok(new BatchResult(failed, results));
    // The headers tell of the item that was served least well.
    return written.stream()
        .max(Comparator.comparing(Written::mode))
        .map(worst -> reply.from(worst.datacenter(), worst.mode()))
        .orElse(reply);
  }

  /** Adds an item to the sound ones, or says why not. */
  private Optional<ItemResult> read(
      ByteBuffer item, boolean keepRecordedAt, List<Submission> sound) {
    String id = null;
    try {
      Fields fields = TransactionReader.fieldsOf(item);
      id = fields.peekText("id").filter(FieldRules::isIdentifier).orElse(null);
      sound.add(reader.item(fields, keepRecordedAt));
      return Optional.empty();
    } catch (Problem problem) {
      return Optional.of(ItemResult.of(id, problem));
    }
  }

  private List<Written> write(Call call, List<Submission> submissions) {
    return ledger.write(submissions, call.lists(PREFER, RESPOND_ASYNC));
  }

  private static Reply stored(Written written) {
    return Reply.json(statusOf(written), TransactionJson.bytes(written.stored()));
  }

  private static int statusOf(Written written) {
    return switch (written.outcome()) {
      case CREATED -> 201;
      case REPLAYED -> 200;
      case QUEUED -> 202;
      case ID_REUSED -> ErrorCode.ID_REUSED.status();
    };
  }

  private static Problem idReused() {
    return new Problem(
        ErrorCode.ID_REUSED, "This card already has this id, with other content", "id");
  }
}
