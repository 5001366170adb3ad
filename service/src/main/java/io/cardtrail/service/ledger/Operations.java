package io.cardtrail.service.ledger;

import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Conflict;
import io.cardtrail.service.domain.DeadLetter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What operators ask of one instance. Methods may throw {@link
 * io.cardtrail.service.domain.Refusal}.
 */
public interface Operations {

  /** Answers from memory, whatever state Cassandra is in. */
  Status status();

  /** Conflicts that are not acknowledged, ordered by card and id. */
  List<Conflict> conflicts(@Nullable CardId after, int limit);

  /** Returns false when there is no such conflict. */
  boolean acknowledgeConflict(CardId key);

  /** Dead letters with a number above {@code after}, in order. */
  List<DeadLetter> deadLetters(long after, int limit);

  /** Puts a dead letter back in the queue. Returns false when there is none. */
  boolean retryDeadLetter(long number);

  /** Returns false when there is no such dead letter. */
  boolean discardDeadLetter(long number);

  /** Serves from this datacenter, while it can answer, until released. Survives a restart. */
  void holdFailover(String datacenter);

  void releaseFailover();

  /** While draining, writes are refused, so that the journal runs empty. */
  void setDraining(boolean draining);
}
