package io.cardtrail.ops.bench.stores;

import io.cardtrail.service.ledger.Ledger;
import java.io.IOException;

/** A store behind Cardtrail's own HTTP front. Implement this, and list it in {@link Store#all}. */
public interface Peer extends Store {
  /** Runs in the front's JVM, after {@link #start} has returned in the benchmark's. */
  Ledger connect(Site site, String datacenter) throws IOException;

  @Override
  default Class<?> application() {
    return PeerService.class;
  }
}
