package io.cardtrail.service.engine;

import io.cardtrail.service.domain.Answer;
import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Deadline;
import io.cardtrail.service.domain.FeatureQuery;
import io.cardtrail.service.domain.Page;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.SliceQuery;
import io.cardtrail.service.domain.Submission;
import io.cardtrail.service.domain.Written;
import io.cardtrail.service.failover.Failover;
import io.cardtrail.service.failover.Route;
import io.cardtrail.service.history.History;
import io.cardtrail.service.ingest.Intake;
import io.cardtrail.service.ingest.RollCall;
import io.cardtrail.service.ingest.Versions;
import io.cardtrail.service.ledger.Ledger;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Runs each read whole on one route, and says which. */
record EngineLedger(
    Failover failover, Intake intake, History history, Versions versions, RollCall rollCall)
    implements Ledger {

  @Override
  public List<Written> write(List<Submission> submissions, boolean queueOnly) {
    return intake.write(submissions, queueOnly);
  }

  @Override
  public Answer<Page> slice(SliceQuery query, Deadline deadline) {
    return read(deadline, route -> history.slice(route, query, deadline));
  }

  @Override
  public Answer<Optional<Recorded>> lookup(CardId key, Deadline deadline) {
    return read(deadline, route -> versions.lookup(route, key));
  }

  @Override
  public Answer<byte[]> features(FeatureQuery query, Deadline deadline) {
    return read(deadline, route -> history.features(route, query, deadline));
  }

  private <T> Answer<T> read(Deadline deadline, Function<Route, T> work) {
    long peerLagMs = rollCall.peerLagMillis();
    return failover.call(
        deadline,
        route -> new Answer<>(work.apply(route), route.datacenter(), route.mode(), peerLagMs));
  }
}
