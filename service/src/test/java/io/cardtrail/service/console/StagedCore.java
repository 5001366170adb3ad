package io.cardtrail.service.console;

import io.cardtrail.service.domain.Answer;
import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Conflict;
import io.cardtrail.service.domain.DatacenterState;
import io.cardtrail.service.domain.DeadLetter;
import io.cardtrail.service.domain.Deadline;
import io.cardtrail.service.domain.FailoverEvent;
import io.cardtrail.service.domain.FeatureQuery;
import io.cardtrail.service.domain.Mode;
import io.cardtrail.service.domain.Page;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Refusal;
import io.cardtrail.service.domain.SliceQuery;
import io.cardtrail.service.domain.Submission;
import io.cardtrail.service.domain.Written;
import io.cardtrail.service.features.DayFacts;
import io.cardtrail.service.features.FeatureCalculator;
import io.cardtrail.service.json.TransactionJson;
import io.cardtrail.service.ledger.Ledger;
import io.cardtrail.service.ledger.Operations;
import io.cardtrail.service.ledger.Status;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** Stands behind the real API, in whatever state a test wants the console to show. */
final class StagedCore implements Ledger, Operations {
  final Map<String, List<Recorded>> newestFirstByCard = new ConcurrentHashMap<>();
  final List<Conflict> conflicts = new CopyOnWriteArrayList<>();
  final List<DeadLetter> deadLetters = new CopyOnWriteArrayList<>();
  final List<Long> retried = new CopyOnWriteArrayList<>();
  private volatile Status status;

  StagedCore() {
    beHealthy();
  }

  void beHealthy() {
    stage("dc1", Mode.LOCAL, up("dc1"), up("dc2"), 0, List.of());
  }

  void failOver(String reason) {
    FailoverEvent event =
        new FailoverEvent(System.currentTimeMillis(), "failover", "dc1", "dc2", reason);
    stage("dc2", Mode.FAILOVER, down("dc1"), up("dc2"), 0, List.of(event));
  }

  void blackOut(int queued) {
    stage(null, Mode.QUEUED, down("dc1"), down("dc2"), queued, List.of());
  }

  private void stage(
      String serving,
      Mode mode,
      Status.Datacenter own,
      Status.Datacenter other,
      int queued,
      List<FailoverEvent> events) {
    Status.Queue queue = new Status.Queue(queued, 7, 0, queued, 0, false, false);
    status =
        new Status("a", "dc1", serving, mode, null, false, List.of(own, other), 250, queue, events);
  }

  private static Status.Datacenter up(String name) {
    return new Status.Datacenter(name, DatacenterState.UP, 3, 3, null);
  }

  private static Status.Datacenter down(String name) {
    return new Status.Datacenter(name, DatacenterState.DOWN, 3, 1, "no quorum");
  }

  @Override
  public Answer<Page> slice(SliceQuery query, Deadline deadline) {
    List<Recorded> rows =
        rowsOf(query.card()).stream()
            .filter(row -> row.transaction().occurredAt() >= query.from())
            .filter(row -> row.transaction().occurredAt() < query.to())
            .filter(
                row ->
                    query.after() == null
                        || row.transaction().position().compareTo(query.after()) < 0)
            .toList();
    List<ByteBuffer> runs =
        rows.stream()
            .limit(query.limit())
            .map(TransactionJson::bytes)
            .map(ByteBuffer::wrap)
            .toList();
    boolean more = rows.size() > runs.size();
    return answer(new Page(runs, more ? rows.get(runs.size() - 1).transaction().position() : null));
  }

  @Override
  public Answer<byte[]> features(FeatureQuery query, Deadline deadline) {
    Map<Integer, List<Recorded>> days =
        rowsOf(query.card()).stream()
            .collect(
                Collectors.groupingBy(
                    row -> row.transaction().day(), LinkedHashMap::new, Collectors.toList()));
    return answer(FeatureCalculator.json(query, days.values().stream().map(DayFacts::of).toList()));
  }

  private List<Recorded> rowsOf(String card) {
    return newestFirstByCard.getOrDefault(card, List.of());
  }

  private <T> Answer<T> answer(T value) {
    Status now = status;
    if (now.serving() == null) {
      throw new Refusal(Refusal.Reason.UNAVAILABLE, "No datacenter can answer");
    }
    return new Answer<>(value, now.serving(), now.mode(), now.peerLagMs());
  }

  @Override
  public Status status() {
    return status;
  }

  @Override
  public List<Conflict> conflicts(CardId after, int limit) {
    return conflicts.stream()
        .filter(conflict -> after == null || conflict.id().compareTo(after.id()) > 0)
        .limit(limit)
        .toList();
  }

  @Override
  public boolean acknowledgeConflict(CardId key) {
    return conflicts.removeIf(conflict -> conflict.kept().transaction().key().equals(key));
  }

  @Override
  public List<DeadLetter> deadLetters(long after, int limit) {
    return deadLetters.stream().filter(letter -> letter.number() > after).limit(limit).toList();
  }

  @Override
  public boolean retryDeadLetter(long number) {
    retried.add(number);
    return discardDeadLetter(number);
  }

  @Override
  public boolean discardDeadLetter(long number) {
    return deadLetters.removeIf(letter -> letter.number() == number);
  }

  @Override
  public List<Written> write(List<Submission> submissions, boolean queueOnly) {
    throw neverAsked();
  }

  @Override
  public Answer<Optional<Recorded>> lookup(CardId key, Deadline deadline) {
    throw neverAsked();
  }

  @Override
  public void holdFailover(String datacenter) {
    throw neverAsked();
  }

  @Override
  public void releaseFailover() {
    throw neverAsked();
  }

  @Override
  public void setDraining(boolean draining) {
    throw neverAsked();
  }

  private static AssertionError neverAsked() {
    return new AssertionError("The console has no business asking for this");
  }
}
