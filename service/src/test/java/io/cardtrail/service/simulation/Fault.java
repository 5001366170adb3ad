package io.cardtrail.service.simulation;

import com.google.errorprone.annotations.Immutable;
import io.cardtrail.service.simulation.Network.Call;
import io.cardtrail.service.simulation.Network.Site;
import io.cardtrail.service.store.Store;

/**
 * A way to get this design wrong. Each is planted under the real engine, in a store or a journal
 * that quietly undoes one of its precautions.
 */
enum Fault {
  NONE("", (instance, call) -> new SimulatedStore(instance.network, call)),
  PACKS_WHERE_ONLY_THE_STAMP_HAS_ARRIVED("hides", FaultyStores.ReadsRowsAlone::new),
  A_RETRIED_STAMP_OVERWRITES_A_NEWER_ONE("hides", FaultyStores.RetriesOldStamps::new),
  A_REPLAY_IS_NOT_WRITTEN_AGAIN("hides", FaultyStores.SkipsReplays::new),
  ROW_AND_STAMP_GO_THROUGH_DIFFERENT_DATACENTERS("hides", FaultyStores.DivertsRows::new),
  A_READ_OUTRUNS_THE_JOURNAL("hides", NONE.stores) {
    @Override
    MemoryJournal journal(Instance instance, int capacity) {
      return new FaultyJournals.ShowsOnlyQueued(instance, capacity);
    }
  },
  FOLDS_INTO_A_DAY_THAT_LACKS_THE_WRITE_BEFORE("hides", NONE.stores) {
    @Override
    MemoryJournal journal(Instance instance, int capacity) {
      return new FaultyJournals.DrainsBehindTheHotTier(instance, capacity);
    }
  },
  CHUNKS_OF_TWO_PACKERS_MIX("hides", FaultyStores.PassesMixedChunks::new, Climate.RACING_PACKERS),
  A_REMOTE_STAMP_COUNTS_AS_PROOF_OF_THE_ROW("hides|is lost", FaultyStores.TrustsRemoteStamps::new),
  RESENDS_UNDER_THE_OLD_STAMP("hides", FaultyStores.ResendsOldStamps::new, Climate.WIPES),
  A_WIPED_DATACENTER_PASSES_FOR_WHOLE("hides", NONE.stores) {
    @Override
    void wipe(Network network, Site site) {
      super.wipe(network, site);
      site.marker = network.newMarker();
    }
  },
  A_PACKER_MISSES_A_WIPE("hides", FaultyStores.RemembersTheMarker::new, Climate.WIPES),
  AN_ID_IS_NOT_READ_BACK("counts twice", FaultyStores.HidesRivalsFromTheDrain::new),
  A_RETRY_MOVES_RECORDED_AT("recordedAt", FaultyStores.LetsTheLastRowWin::new),
  CATCHES_UP_WITHOUT_ASKING_THE_OTHERS("hides", FaultyStores.HidesPeers::new);

  /** Opens the store that an instance gets for one call. */
  @Immutable
  interface Stores {
    Store open(Instance instance, Call call);
  }

  /** A pattern of the broken promise that it must lead to. */
  final String symptom;

  final Stores stores;

  /** Where to look for it. */
  final Climate climate;

  Fault(String symptom, Stores stores) {
    this(symptom, stores, Climate.MIXED);
  }

  Fault(String symptom, Stores stores, Climate climate) {
    this.climate = climate;
    this.symptom = symptom;
    this.stores = stores;
  }

  MemoryJournal journal(Instance instance, int capacity) {
    return new MemoryJournal(capacity, instance.clock, instance.network.scheduler::step);
  }

  void wipe(Network network, Site site) {
    network.wipe(site);
  }
}
