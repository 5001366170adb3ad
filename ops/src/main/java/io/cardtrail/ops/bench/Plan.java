package io.cardtrail.ops.bench;

import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.bench.stores.CardtrailStore;
import io.cardtrail.ops.bench.stores.Store;
import io.cardtrail.ops.bench.workloads.Workload;
import java.util.ArrayList;
import java.util.List;

/**
 * What the user asked to run.
 *
 * @param stores when empty, each workload takes Cardtrail and its usual peers
 */
record Plan(List<Workload> workloads, List<String> stores) {
  Plan {
    List<String> known = Store.all().stream().map(Store::name).toList();
    for (String name : stores) {
      if (!known.contains(name)) {
        throw new CommandFailure(
            "there is no store %s. Choose from %s.".formatted(name, String.join(", ", known)));
      }
    }
    if (workloads.stream().allMatch(workload -> choose(workload, stores).isEmpty())) {
      throw new CommandFailure("none of these stores can run any of these workloads.");
    }
  }

  /** The chosen stores that can run the workload. */
  List<Store> storesFor(Workload workload) {
    return choose(workload, stores);
  }

  /** May name a store more than once. */
  List<Store> allStores() {
    return workloads.stream().flatMap(workload -> storesFor(workload).stream()).toList();
  }

  private static List<Store> choose(Workload workload, List<String> chosen) {
    List<String> names = new ArrayList<>(chosen);
    if (names.isEmpty()) {
      names.add(CardtrailStore.NAME);
      names.addAll(workload.peers());
    }
    return Store.all().stream()
        .filter(store -> names.contains(store.name()) && workload.suits(store.abilities()))
        .toList();
  }
}
