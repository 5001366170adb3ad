package io.cardtrail.ops.importer;

import io.cardtrail.service.domain.CardTokens;
import io.cardtrail.service.http.Problem;
import io.cardtrail.service.http.TransactionReader;
import java.nio.ByteBuffer;
import java.time.InstantSource;
import java.util.List;
import java.util.UUID;

/** Holds each item against the service's own rules, and sends nothing. */
final class DryRun implements Destination {
  // The tokens are thrown away, so any key will do.
  private final TransactionReader reader =
      new TransactionReader(new CardTokens(UUID.randomUUID().toString()), InstantSource.system());
  private final boolean keepRecordedAt;

  DryRun(boolean keepRecordedAt) {
    this.keepRecordedAt = keepRecordedAt;
  }

  @Override
  public List<Outcome> send(List<Item> batch) {
    return batch.stream().map(this::check).toList();
  }

  private Outcome check(Item item) {
    try {
      reader.read(ByteBuffer.wrap(item.json), keepRecordedAt);
      return new Outcome(item, Verdict.STORED, "");
    } catch (Problem problem) {
      return new Outcome(item, Verdict.REJECTED, problem.detail());
    }
  }
}
