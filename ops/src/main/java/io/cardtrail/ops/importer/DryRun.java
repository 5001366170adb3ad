package io.cardtrail.ops.importer;

import java.util.List;

/** Takes every row that could be converted, and sends nothing. */
record DryRun(boolean keepRecordedAt) implements Destination {
  @Override
  public List<Outcome> send(List<Item> batch) {
    return batch.stream().map(item -> new Outcome(item, Verdict.STORED, "")).toList();
  }
}
