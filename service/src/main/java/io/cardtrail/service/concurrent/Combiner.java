package io.cardtrail.service.concurrent;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lets callers that have to wait share one run of their work. A caller that need not wait runs at
 * once and alone, so groups form only under load. A group runs on its first caller's thread.
 *
 * <p>Items that have a key in common never run in two groups at once, and keep their order.
 */
public final class Combiner<T, R> {
  private final Map<String, Group> busy = new HashMap<>();
  private List<Caller> waiting = new ArrayList<>();

  /** Items of one kind. Lanes share their keys, but no group. */
  public final class Lane {
    private final int maxGroups;
    private final int maxGroupSize;
    private final Function<List<T>, List<R>> work;
    private int groups;

    private Lane(int maxGroups, int maxGroupSize, Function<List<T>, List<R>> work) {
      this.maxGroups = maxGroups;
      this.maxGroupSize = maxGroupSize;
      this.work = work;
    }

    /**
     * Returns a result for each item. If their group fails, every caller in it gets the failure.
     */
    public List<R> run(List<T> items, Set<String> keys) {
      Caller caller = new Caller(this, items, keys);
      enqueue(caller);
      Group group = caller.turn.join();
      if (!group.ended) {
        group.run();
      }
      if (group.failure != null) {
        throw group.failure;
      }
      return group.results.subList(caller.offset, caller.offset + items.size());
    }
  }

  private final class Caller {
    final Lane lane;
    final List<T> items;
    final Set<String> keys;

    /** Completes when this caller is to run its group, or another has. */
    final CompletableFuture<Group> turn = new CompletableFuture<>();

    int offset;

    Caller(Lane lane, List<T> items, Set<String> keys) {
      this.lane = lane;
      this.items = items;
      this.keys = keys;
    }
  }

  private final class Group {
    final Lane lane;
    final List<Caller> callers = new ArrayList<>();
    final List<T> items = new ArrayList<>();
    List<R> results = List.of();
    @Nullable RuntimeException failure;
    boolean ended;

    Group(Lane lane) {
      this.lane = lane;
    }

    void add(Caller caller) {
      caller.offset = items.size();
      callers.add(caller);
      items.addAll(caller.items);
      caller.keys.forEach(key -> busy.put(key, this));
    }

    void run() {
      try {
        results = lane.work.apply(items);
      } catch (RuntimeException e) {
        failure = e;
      } catch (Error e) {
        failure = new IllegalStateException("shared work broke off", e);
        throw e;
      } finally {
        ended = true;
        release(this);
        callers.forEach(caller -> caller.turn.complete(this));
      }
    }
  }

  /**
   * Adds a lane.
   *
   * @param maxGroupSize in items; one caller may bring more
   * @param work gives a result for each item, in their order
   */
  public Lane lane(int maxGroups, int maxGroupSize, Function<List<T>, List<R>> work) {
    return new Lane(maxGroups, maxGroupSize, work);
  }

  private synchronized void enqueue(Caller caller) {
    waiting.add(caller);
    if (caller.lane.groups < caller.lane.maxGroups) {
      startGroups();
    }
  }

  private synchronized void release(Group group) {
    group.lane.groups--;
    group.callers.forEach(caller -> caller.keys.forEach(busy::remove));
    startGroups();
  }

  private void startGroups() {
    List<Group> started = new ArrayList<>();
    List<Caller> left = new ArrayList<>();
    Set<String> awaited = new HashSet<>();
    for (Caller caller : waiting) {
      Group group = groupWithRoom(caller, started);
      if (group != null && mayTakeKeys(caller, group, awaited)) {
        if (group.callers.isEmpty()) {
          group.lane.groups++;
          started.add(group);
        }
        group.add(caller);
      } else {
        left.add(caller);
        awaited.addAll(caller.keys);
      }
    }
    waiting = left;
    started.forEach(group -> group.callers.get(0).turn.complete(group));
  }

  private @Nullable Group groupWithRoom(Caller caller, List<Group> started) {
    Lane lane = caller.lane;
    for (Group group : started) {
      if (group.lane == lane && group.items.size() + caller.items.size() <= lane.maxGroupSize) {
        return group;
      }
    }
    return lane.groups < lane.maxGroups ? new Group(lane) : null;
  }

  private boolean mayTakeKeys(Caller caller, Group group, Set<String> awaited) {
    return caller.keys.stream()
        .allMatch(key -> busy.getOrDefault(key, group) == group && !awaited.contains(key));
  }
}
