package io.cardtrail.service.failover;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cardtrail.service.domain.DatacenterState;
import io.cardtrail.service.domain.Deadline;
import io.cardtrail.service.domain.Refusal;
import io.cardtrail.service.store.Datacenter;
import io.cardtrail.service.store.Patience;
import io.cardtrail.service.store.Reach;
import io.cardtrail.service.store.Store;
import io.cardtrail.service.store.StoreFailure;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FailoverTest {
  /** Answers probes at once, or holds them while it is silent. */
  private static final class Probed implements Datacenter {
    final String name;
    final List<Runnable> lateAnswers = new ArrayList<>();
    UUID marker = UUID.randomUUID();
    boolean silent;
    Patience latestPatience;

    Probed(String name) {
      this.name = name;
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public Store store(Reach reach, Patience patience) {
      latestPatience = patience;
      return null;
    }

    @Override
    public CompletionStage<Optional<UUID>> probe() {
      Optional<UUID> found = Optional.ofNullable(marker);
      if (!silent) {
        return CompletableFuture.completedFuture(found);
      }
      CompletableFuture<Optional<UUID>> answer = new CompletableFuture<>();
      lateAnswers.add(() -> answer.complete(found));
      return answer;
    }

    @Override
    public Nodes nodes() {
      return new Nodes(1, 1);
    }
  }

  private final Probed home = new Probed("dc1");
  private final Probed other = new Probed("dc2");
  private final Failover failover =
      new Failover("dc1", List.of(home, other), null, InstantSource.system());

  @BeforeEach
  void bothAreUp() {
    tick(2);
    failover.weigh(failover.epochs(), null);
    failover.startLoggingEvents();
  }

  @Test
  void shortStallsAreSteppedAroundAndChangeNoState() {
    for (int stall = 0; stall < 20; stall++) {
      home.silent = true;
      tick(Watch.DOWN_TICKS - 4);
      assertThat(route()).isEqualTo("dc2 ONE failover");
      home.silent = false;
      tick(2);
      assertThat(route()).isEqualTo("dc1 ONE local");
    }

    assertThat(events()).isEmpty();
  }

  @Test
  void aDatacenterThatAnswersLateButSteadilyKeepsServing() {
    home.silent = true;
    tick(20);
    for (int probe = 0; probe < 200; probe++) {
      home.lateAnswers.remove(0).run();
      tick(2);
      assertThat(route()).isEqualTo("dc1 ONE local");
    }

    assertThat(events()).isEmpty();
  }

  @Test
  void whenBothStallRequestsStayAtHome() {
    home.silent = true;
    other.silent = true;
    tick(Watch.STALLED_TICKS * 2);

    assertThat(route()).isEqualTo("dc1 ONE local");
    assertThat(home.latestPatience.keepWaiting()).isTrue();
  }

  @Test
  void aRequestIsAnsweredThoughEveryDatacenterStallsAsItArrives() {
    List<String> tried = new ArrayList<>();

    String answered =
        failover.call(
            Deadline.NONE,
            route -> {
              tried.add(route.datacenter());
              home.silent = route.datacenter().equals(home.name);
              other.silent = !home.silent;
              tick(Watch.STALLED_TICKS * 2);
              if (!(home.silent ? home : other).latestPatience.keepWaiting()) {
                throw new StoreFailure.Unavailable("stopped waiting");
              }
              return route.datacenter();
            });

    assertThat(answered).isEqualTo("dc1");
    assertThat(tried).containsExactly("dc1", "dc2", "dc1");
  }

  @Test
  void failedRequestsMoveOnlyThemselves() {
    for (int request = 0; request < 100; request++) {
      assertThat(call(Deadline.NONE, "dc1")).isEqualTo("dc2 ONE failover");
    }

    assertThat(route()).isEqualTo("dc1 ONE local");
    assertThat(events()).isEmpty();
  }

  @Test
  void aRequestStopsWaitingForADatacenterThatFreezes() {
    assertThat(route()).isEqualTo("dc1 ONE local");
    assertThat(home.latestPatience.keepWaiting()).isTrue();
    home.silent = true;
    tick(Watch.STALLED_TICKS);

    assertThat(home.latestPatience.keepWaiting()).isFalse();
  }

  @Test
  void aDatacenterThatKeepsDyingIsLeftOnceAndTakenBackOnlyOnEvidence() {
    for (int outage = 0; outage < 5; outage++) {
      outageOf(home);
      tick(1000);
      assertThat(failover.standing().datacenters().get(0).state())
          .isEqualTo(DatacenterState.CATCHING_UP);
      assertThat(route()).isEqualTo("dc2 ONE failover");
    }
    failover.weigh(failover.epochs(), null);

    assertThat(route()).isEqualTo("dc1 ONE local");
    assertThat(events())
        .filteredOn(event -> event.startsWith("fail"))
        .containsExactly("failover dc1 dc2", "failback dc2 dc1");
  }

  @Test
  void evidenceFromBeforeAnOutageProvesNothing() {
    Map<String, Long> before = failover.epochs();
    outageOf(home);
    failover.weigh(before, null);

    assertThat(route()).isEqualTo("dc2 ONE failover");
  }

  @Test
  void afterABlackoutBothAnswerTogetherAndOneAloneOnlyAsALastResort() {
    outageOf(home);
    outageOf(other);
    assertThat(route()).isEqualTo("dc1 EVERY catching-up");

    other.silent = true;
    tick(Watch.DOWN_TICKS);
    assertThat(route()).isEqualTo("dc1 ONE catching-up");
  }

  @Test
  void aWipedDatacenterNeverAnswersAlone() {
    home.marker = null;
    tick(2);
    failover.weigh(failover.epochs(), null);
    assertThat(route()).isEqualTo("dc2 ONE failover");

    other.silent = true;
    tick(Watch.DOWN_TICKS);
    assertRefused(this::route, Refusal.Reason.UNAVAILABLE);
  }

  @Test
  void aLateAnswerFromBeforeAWipeDoesNotBringTheMarkerBack() {
    home.silent = true;
    tick(2);
    home.silent = false;
    home.marker = null;
    tick(2);
    home.lateAnswers.forEach(Runnable::run);

    assertThat(failover.epochs()).containsOnlyKeys("dc2");
  }

  @Test
  void aDatacenterThatIsOwedARepairWaitsForIt() {
    failover.setOwedRepair(Set.of("dc1"));
    failover.weigh(failover.epochs(), null);
    assertThat(route()).isEqualTo("dc2 ONE failover");

    failover.setOwedRepair(Set.of());
    assertThat(route()).isEqualTo("dc1 ONE local");
  }

  @Test
  void anAnswerIsDroppedIfTheJournalEvictedForItsDatacenterMeanwhile() {
    String answering =
        failover.call(
            Deadline.NONE,
            route -> {
              failover.setOwedRepair(Set.of("dc1"));
              return route.datacenter();
            });

    assertThat(answering).isEqualTo("dc2");
  }

  @Test
  void aHoldLastsUntilItsReleaseButCostsNoAvailability() {
    failover.hold("dc2");
    assertThat(route()).isEqualTo("dc2 ONE failover");
    outageOf(other);
    assertThat(route()).isEqualTo("dc1 ONE local");
    failover.weigh(failover.epochs(), null);
    assertThat(route()).isEqualTo("dc2 ONE failover");

    failover.release();
    assertThat(route()).isEqualTo("dc1 ONE local");
  }

  @Test
  void onlyADatacenterThatIsUpCanBeHeld() {
    outageOf(other);

    assertRefused(() -> failover.hold("dc2"), Refusal.Reason.NOT_POSSIBLE);
    assertRefused(() -> failover.hold("dc3"), Refusal.Reason.NOT_POSSIBLE);
  }

  @Test
  void aRequestWhoseDeadlineHasPassedIsNotTriedAgain() {
    assertRefused(() -> call(() -> true, "dc1"), Refusal.Reason.DEADLINE_PASSED);
    assertThat(other.latestPatience).isNull();
  }

  private void outageOf(Probed datacenter) {
    datacenter.silent = true;
    tick(Watch.DOWN_TICKS);
    datacenter.silent = false;
    tick(2);
  }

  private void tick(int times) {
    for (int tick = 0; tick < times; tick++) {
      failover.tick();
    }
  }

  private String route() {
    return call(Deadline.NONE, "neither");
  }

  private String call(Deadline deadline, String failing) {
    return failover.call(
        deadline,
        route -> {
          if (route.datacenter().equals(failing)) {
            throw new StoreFailure.Unavailable("no quorum");
          }
          return route.datacenter() + " " + route.reach() + " " + route.mode().text();
        });
  }

  private List<String> events() {
    return failover.events().stream()
        .map(event -> event.kind() + " " + event.from() + " " + event.to())
        .toList();
  }

  private static void assertRefused(Runnable request, Refusal.Reason reason) {
    assertThatThrownBy(request::run)
        .isInstanceOfSatisfying(Refusal.class, e -> assertThat(e.reason()).isEqualTo(reason));
  }
}
