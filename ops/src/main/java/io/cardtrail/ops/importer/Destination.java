package io.cardtrail.ops.importer;

import java.util.List;

/** Where batches go: the service, or a dry run's check. Two threads call it at once. */
interface Destination {
  enum Verdict {
    STORED,
    ALREADY_STORED,
    QUEUED,
    REJECTED
  }

  /** What became of an item. Only a rejected one has a reason. */
  record Outcome(Item item, Verdict verdict, String reason) {}

  /** Settles every item, or throws the failure that ends the import. */
  List<Outcome> send(List<Item> batch) throws InterruptedException;
}
