package io.cardtrail.service.ledger;

import io.cardtrail.service.domain.Answer;
import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Deadline;
import io.cardtrail.service.domain.FeatureQuery;
import io.cardtrail.service.domain.Page;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.SliceQuery;
import io.cardtrail.service.domain.Submission;
import io.cardtrail.service.domain.Written;
import java.util.List;
import java.util.Optional;

/**
 * What clients ask of a store of transactions. Every method blocks, is safe to call from many
 * threads, and may throw {@link io.cardtrail.service.domain.Refusal}.
 */
public interface Ledger {

  /**
   * Stores each submission as if it were sent alone, in order.
   *
   * @param queueOnly answer once they are on this instance's disk
   * @return one result for each submission, in their order
   */
  List<Written> write(List<Submission> submissions, boolean queueOnly);

  Answer<Page> slice(SliceQuery query, Deadline deadline);

  Answer<Optional<Recorded>> lookup(CardId key, Deadline deadline);

  /** The features as the JSON of the whole answer. */
  Answer<byte[]> features(FeatureQuery query, Deadline deadline);
}
