package io.cardtrail.service.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class CombinerTest {
  private final Combiner<String, String> combiner = new Combiner<>();
  private final Semaphore gate = new Semaphore(0);
  private final List<List<String>> groups = new CopyOnWriteArrayList<>();

  private List<String> shout(List<String> items) {
    groups.add(List.copyOf(items));
    if (items.contains("slow")) {
      gate.acquireUninterruptibly();
    }
    if (items.contains("bad")) {
      throw new IllegalArgumentException("bad");
    }
    return items.stream().map(item -> item + "!").toList();
  }

  /** Returns once the call has ended or is waiting. */
  private static <T> FutureTask<T> begin(Callable<T> call) {
    FutureTask<T> task = new FutureTask<>(call);
    Thread thread = new Thread(task);
    thread.start();
    while (thread.isAlive() && thread.getState() != Thread.State.WAITING) {
      Thread.onSpinWait();
    }
    return task;
  }

  @Test
  void waitingCallersShareARunUpToItsSize() throws Exception {
    var lane = combiner.lane(1, 3, this::shout);
    var first = begin(() -> lane.run(List.of("slow"), Set.of()));
    var second = begin(() -> lane.run(List.of("a", "b"), Set.of()));
    var third = begin(() -> lane.run(List.of("c"), Set.of()));
    var fourth = begin(() -> lane.run(List.of("d"), Set.of()));
    gate.release();

    assertThat(List.of(first.get(), second.get(), third.get(), fourth.get()))
        .containsExactly(List.of("slow!"), List.of("a!", "b!"), List.of("c!"), List.of("d!"));
    assertThat(groups).containsExactly(List.of("slow"), List.of("a", "b", "c"), List.of("d"));
  }

  @Test
  void aBusyKeyHoldsUpOnlyItsOwnCallersAndThoseInOrder() throws Exception {
    var one = combiner.lane(4, 10, this::shout);
    var other = combiner.lane(4, 10, this::shout);
    var unused = begin(() -> one.run(List.of("slow"), Set.of("x")));
    var wide = begin(() -> other.run(List.of("wide"), Set.of("x", "y")));
    var behindWide = begin(() -> one.run(List.of("behind"), Set.of("y")));

    assertThat(one.run(List.of("free"), Set.of("z"))).containsExactly("free!");
    gate.release();
    wide.get();
    behindWide.get();
    assertThat(groups)
        .containsExactly(List.of("slow"), List.of("free"), List.of("wide"), List.of("behind"));
  }

  @Test
  void aFailureReachesItsWholeGroupAndFreesItsKeys() {
    var lane = combiner.lane(1, 10, this::shout);
    var unused = begin(() -> lane.run(List.of("slow"), Set.of()));
    var bad = begin(() -> lane.run(List.of("bad"), Set.of("x")));
    var beside = begin(() -> lane.run(List.of("beside"), Set.of("y")));
    gate.release();

    assertThatThrownBy(bad::get).hasCauseInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(beside::get).hasCauseInstanceOf(IllegalArgumentException.class);
    assertThat(lane.run(List.of("next"), Set.of("x", "y"))).containsExactly("next!");
  }

  @Test
  void noKeyIsEverInTwoGroupsAndEveryCallerGetsItsOwnResults() throws Exception {
    Set<String> inUse = ConcurrentHashMap.newKeySet();
    Function<List<String>, List<String>> work =
        keys -> {
          Set.copyOf(keys).forEach(key -> assertThat(inUse.add(key)).isTrue());
          LockSupport.parkNanos(1000);
          keys.forEach(inUse::remove);
          return List.copyOf(keys);
        };
    var lanes = List.of(combiner.lane(3, 6, work), combiner.lane(2, 20, work));
    List<FutureTask<Void>> callers = new ArrayList<>();
    for (int seed = 0; seed < 16; seed++) {
      Random random = new Random(seed);
      Runnable calls =
          () -> {
            for (int call = 0; call < 300; call++) {
              List<String> keys = random.ints(2, 0, 20).mapToObj(Integer::toString).toList();
              assertThat(lanes.get(call % 2).run(keys, Set.copyOf(keys))).isEqualTo(keys);
            }
          };
      callers.add(new FutureTask<>(calls, null));
    }
    callers.forEach(caller -> new Thread(caller).start());
    for (FutureTask<Void> caller : callers) {
      caller.get();
    }
  }
}
