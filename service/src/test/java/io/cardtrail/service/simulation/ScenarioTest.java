package io.cardtrail.service.simulation;

import static io.cardtrail.service.domain.Samples.CARD;
import static io.cardtrail.service.domain.Samples.NOON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Conflict;
import io.cardtrail.service.domain.DatacenterState;
import io.cardtrail.service.domain.Days;
import io.cardtrail.service.domain.DeadLetter;
import io.cardtrail.service.domain.Order;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Refusal;
import io.cardtrail.service.domain.Samples;
import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.domain.Written.Outcome;
import io.cardtrail.service.ledger.Operations;
import io.cardtrail.service.simulation.Network.Call;
import io.cardtrail.service.simulation.Network.Site;
import io.cardtrail.service.store.IndexUpdate;
import io.cardtrail.service.store.Reach;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What random histories do not judge: that work goes on, and what an operator is told. */
class ScenarioTest {
  private static final int JOURNAL_ENTRIES = 20;

  private final Deployment deployment = new Deployment(new Random(1), Fault.NONE);
  private final Network network = deployment.network;
  private final Site dc1 = network.sites.get(0);
  private final Site dc2 = network.sites.get(1);
  private final Instance small = deployment.add(0, 1 << 20, JOURNAL_ENTRIES);
  private final Instance roomy = deployment.add(1, 16 << 20, MemoryJournal.ROOMY);

  @BeforeEach
  void allIsUp() {
    deployment.work(3);
  }

  @Test
  void aLongOutageStopsNoWriteAndOnlyARepairEndsIt() {
    lose(dc2);
    for (int i = 0; i < 10 * JOURNAL_ENTRIES; i++) {
      assertThat(write(small, purchase("t" + i))).isEqualTo(Outcome.CREATED);
      deployment.work(1);
    }
    network.dropWhatIsUnderWayIf(true);
    dc2.alive = true;
    deployment.kill(small);
    deployment.start(small);
    deployment.work(10);

    assertThat(List.of(small.stateOf(dc2), roomy.stateOf(dc2)))
        .containsOnly(DatacenterState.CATCHING_UP);
    assertThat(client(roomy).history(CARD)).hasSize(10 * JOURNAL_ENTRIES);
    deployment.repair();
    deployment.work(3);
    assertThat(List.of(small.stateOf(dc2), roomy.stateOf(dc2))).containsOnly(DatacenterState.UP);
    assertThat(client(roomy).history(CARD)).hasSize(10 * JOURNAL_ENTRIES);
  }

  @Test
  void anInstanceThatRestartsGivesNoSecond201ForAnIdThatItEvicted() {
    lose(dc2);
    for (int i = 0; i < JOURNAL_ENTRIES; i++) {
      write(small, purchase("t" + i));
      deployment.work(1);
    }
    lose(dc1);
    deployment.kill(small);
    deployment.start(small);
    dc2.alive = true;
    deployment.pass(2);

    assertThat(write(small, Transaction.purchase("t0", CARD, NOON, 2, "EUR")))
        .isEqualTo(Outcome.QUEUED);
  }

  @Test
  void aBlackoutQueuesWritesUntilThereIsNoRoomAndDropsNone() {
    lose(dc1);
    lose(dc2);
    for (int i = 0; i < JOURNAL_ENTRIES; i++) {
      assertThat(write(small, purchase("t" + i))).isEqualTo(Outcome.QUEUED);
      deployment.work(1);
    }

    assertRefused(() -> write(small, purchase("late")), Refusal.Reason.QUEUE_FULL);
    assertRefused(() -> client(small).history(CARD), Refusal.Reason.UNAVAILABLE);
    assertThat(operations(small).status().queue().depth()).isEqualTo(JOURNAL_ENTRIES);
    deployment.mend();
    assertThat(client(roomy).history(CARD)).hasSize(JOURNAL_ENTRIES);
  }

  @Test
  void aWriteThatCassandraRejectsBecomesADeadLetterAndBlocksNothing() {
    network.rejects = row -> row.id().equals("t3");
    client(small).write(IntStream.range(0, 8).mapToObj(i -> purchase("t" + i)).toList(), true);
    deployment.work(1);

    assertThat(client(roomy).history(CARD)).hasSize(7);
    List<DeadLetter> letters = operations(small).deadLetters(0, 10);
    assertThat(letters).extracting(DeadLetter::reason).containsExactly("t3 is too large");
    network.rejects = row -> false;
    assertThat(operations(small).retryDeadLetter(letters.get(0).number())).isTrue();
    deployment.work(1);
    assertThat(client(roomy).history(CARD)).hasSize(8);
  }

  @Test
  void aVersionIsNotSetAsideForOneWhoseRowHasNotArrived() {
    Recorded earlier = Samples.recorded(Transaction.purchase("t", CARD, NOON - 1, 2, "EUR"), 1);
    write(small, purchase("t"));
    new SimulatedStore(network, new Call(dc1, dc1, Reach.EVERY))
        .writeIndex(
            List.of(new IndexUpdate(CARD, List.of(earlier), Set.of(), "gone@dc2", 1, null)));
    deployment.work(2);

    assertThat(client(small).history(CARD))
        .extracting(Recorded::transaction)
        .containsExactly(purchase("t"));
  }

  @Test
  void aConflictWhoseRowsHaveNotArrivedHidesNoOtherFromTheList() {
    write(small, purchase("b"));
    write(roomy, Transaction.purchase("b", CARD, NOON, 2, "EUR"));
    deployment.work(1);
    new SimulatedStore(network, new Call(dc1, dc1, Reach.ONE))
        .listConflict(new CardId(CARD, "a"), 2);

    assertThat(operations(small).conflicts(null, 1)).extracting(Conflict::id).containsExactly("b");
  }

  @Test
  void aConflictThatBothSidesEvictedCallsForTheRepairThatSettlesIt() {
    Instance other = deployment.add(1, 1 << 20, JOURNAL_ENTRIES);
    deployment.work(3);
    network.linked = false;
    deployment.pass(Deployment.OUTAGE_TICKS);
    write(small, purchase("t"));
    write(other, Transaction.purchase("t", CARD, NOON, 2, "EUR"));
    for (int i = 0; i < JOURNAL_ENTRIES; i++) {
      write(small, purchase("here" + i));
      write(other, purchase("there" + i));
      deployment.work(1);
    }
    network.linked = true;
    deployment.work(5);
    assertThat(operations(roomy).conflicts(null, 10)).isEmpty();
    assertThat(List.of(roomy.stateOf(dc1), roomy.stateOf(dc2)))
        .containsOnly(DatacenterState.CATCHING_UP);

    deployment.repair();
    deployment.work(3);

    assertThat(operations(roomy).conflicts(null, 10)).extracting(Conflict::id).containsExactly("t");
    assertThat(client(roomy).history(CARD)).hasSize(2 * JOURNAL_ENTRIES + 1);
  }

  @Test
  void aRowThatLagsItsStampShowsOnceItsJournalSendsItThoughTheDayWasKeptInAnOutage() {
    Instance neighbour = deployment.add(0, 1 << 20, MemoryJournal.ROOMY);
    deployment.work(3);
    write(small, purchase("missed"));
    network.dropWhatIsUnderWayIf(true);
    write(small, purchase("arrived"));
    network.replicate(1);
    lose(dc1);
    assertThat(client(neighbour).history(CARD)).hasSize(1);

    deployment.work(1);

    assertThat(client(neighbour).history(CARD)).hasSize(2);
  }

  @Test
  void aCutLinkShowsAsLagWhileBothSidesServe() {
    network.linked = false;
    deployment.pass(Deployment.OUTAGE_TICKS);
    deployment.work(12);

    for (Instance instance : deployment.instances) {
      assertThat(write(instance, purchase("via" + instance))).isEqualTo(Outcome.CREATED);
      assertThat(operations(instance).status().peerLagMs()).isGreaterThan(60_000);
    }
    deployment.mend();
    assertThat(operations(small).status().peerLagMs()).isLessThan(10_000);
  }

  @Test
  void aKilledInstanceIsWaitedForAndNamed() {
    deployment.kill(small);
    lose(dc2);
    dc2.alive = true;
    deployment.work(10);

    assertThat(operations(roomy).status().datacenters().get(1).reason())
        .startsWith("instance A of dc1 has not confirmed");
  }

  @Test
  void whatARepairBringsOfALostInstanceIsNotHiddenByTheHotTier() {
    write(small, Transaction.purchase("missed", CARD, NOON - Days.MILLIS, 1, "EUR"));
    network.dropWhatIsUnderWayIf(true);
    write(small, purchase("arrived"));
    network.replicate(1);
    deployment.kill(small);
    assertThat(client(roomy).history(CARD)).hasSize(1);

    deployment.repair();
    deployment.work(1);

    assertThat(client(roomy).history(CARD)).hasSize(2);
  }

  @Test
  void aDrainedInstanceTakesNoWritesAndIsNotWaitedFor() {
    write(small, purchase("t"));
    operations(small).setDraining(true);
    assertRefused(() -> write(small, purchase("u")), Refusal.Reason.DRAINING);
    assertThat(operations(small).status().queue().drained()).isFalse();
    deployment.work(1);
    assertThat(operations(small).status().queue().drained()).isTrue();

    deployment.kill(small);
    lose(dc2);
    dc2.alive = true;
    deployment.work(3);
    assertThat(roomy.stateOf(dc2)).isEqualTo(DatacenterState.UP);
  }

  @Test
  void aHoldSurvivesARestart() {
    operations(small).holdFailover("dc2");
    deployment.kill(small);
    deployment.start(small);
    deployment.work(3);

    assertThat(operations(small).status().serving()).isEqualTo("dc2");
  }

  @Test
  void longDaysAndManyDaysReadTheSameFromRecordBlocksAndMemory() {
    List<Transaction> oldestFirst =
        IntStream.range(0, 700)
            .mapToObj(
                i ->
                    Transaction.purchase(
                        "t" + i,
                        CARD,
                        i < 600 ? NOON + i / 3 : NOON - (i - 599) * Days.MILLIS,
                        i,
                        "EUR"))
            .sorted(Comparator.comparing(Transaction::position))
            .toList();
    client(roomy).write(oldestFirst, false);

    for (int round = 0; round < 3; round++) {
      assertThat(client(small).slice(CARD, 0, Long.MAX_VALUE, Order.ASC, 170))
          .extracting(Recorded::transaction)
          .isEqualTo(oldestFirst);
      assertThat(client(roomy).history(CARD)).hasSameSizeAs(oldestFirst);
      assertThat(client(roomy).count(CARD)).isEqualTo(oldestFirst.size());
      deployment.work(5);
    }
  }

  private void lose(Site site) {
    site.alive = false;
    deployment.pass(Deployment.OUTAGE_TICKS);
  }

  private Outcome write(Instance instance, Transaction transaction) {
    return client(instance).write(List.of(transaction), false).get(0).outcome();
  }

  private Client client(Instance instance) {
    return new Client(instance, deployment.promises);
  }

  private static Operations operations(Instance instance) {
    return instance.engine.operations();
  }

  private static Transaction purchase(String id) {
    return Transaction.purchase(id, CARD, NOON, 1, "EUR");
  }

  private static void assertRefused(Runnable request, Refusal.Reason reason) {
    assertThatThrownBy(request::run)
        .isInstanceOfSatisfying(Refusal.class, e -> assertThat(e.reason()).isEqualTo(reason));
  }
}
