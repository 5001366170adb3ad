package io.cardtrail.ops.bench.stores;

import io.cardtrail.service.domain.Answer;
import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Channel;
import io.cardtrail.service.domain.Deadline;
import io.cardtrail.service.domain.FeatureQuery;
import io.cardtrail.service.domain.Location;
import io.cardtrail.service.domain.Mode;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Refusal;
import io.cardtrail.service.domain.Submission;
import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.domain.Written;
import io.cardtrail.service.ledger.Ledger;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the peers' ledgers share. A peer does less than Cardtrail and is faster for it: it keeps
 * only the fields that the benchmark's data has, and does not tell a replay from a first write.
 */
abstract class PeerLedger implements Ledger {
  /** The columns of a peer's table, in the order of {@link #values}. */
  static final String COLUMNS =
      "id, occurred_at, recorded_at, amount, currency, type, status, channel, merchant_id, country,"
          + " latitude, longitude";

  private final String datacenter;

  PeerLedger(String datacenter) {
    this.datacenter = datacenter;
  }

  /** Stores rows. It may be given a row again, when an interrupted load resumes. */
  abstract void insert(List<Transaction> rows, long recordedAt);

  @Override
  public final List<Written> write(List<Submission> submissions, boolean queueOnly) {
    long now = System.currentTimeMillis();
    List<Transaction> rows = submissions.stream().map(Submission::transaction).toList();
    insert(rows, now);
    return rows.stream()
        .map(row -> new Recorded(row, now, 0))
        .map(row -> new Written(Written.Outcome.CREATED, row, datacenter, Mode.LOCAL))
        .toList();
  }

  @Override
  public Answer<Optional<Recorded>> lookup(CardId key, Deadline deadline) {
    throw unable("lookups");
  }

  @Override
  public Answer<byte[]> features(FeatureQuery query, Deadline deadline) {
    throw unable("features");
  }

  final <T> Answer<T> answer(T value) {
    return new Answer<>(value, datacenter, Mode.LOCAL, 0);
  }

  static Refusal unable(String what) {
    return new Refusal(Refusal.Reason.NOT_POSSIBLE, "This store does not answer " + what + ".");
  }

  /** The values of {@link #COLUMNS}, and then the card. Times are epoch milliseconds. */
  static List<@Nullable Object> values(Transaction row, long recordedAt) {
    Channel channel = row.channel();
    Location place = row.location();
    return Arrays.<@Nullable Object>asList(
        row.id(),
        row.occurredAt(),
        recordedAt,
        row.amount(),
        row.currency(),
        row.type().text(),
        row.status().text(),
        channel == null ? null : channel.text(),
        row.merchantId(),
        row.country(),
        place == null ? null : place.latitude(),
        place == null ? null : place.longitude(),
        row.card());
  }
}
