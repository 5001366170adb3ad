package io.cardtrail.service.simulation;

import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.journal.Entry;
import io.cardtrail.service.simulation.Network.Call;
import io.cardtrail.service.store.Head;
import io.cardtrail.service.store.IndexUpdate;
import io.cardtrail.service.store.InstanceReport;
import io.cardtrail.service.store.Reach;
import io.cardtrail.service.store.Stamps;
import io.cardtrail.service.store.Store;
import java.util.List;
import java.util.Set;

/** The journals that plant a {@link Fault}. */
final class FaultyJournals {
  private FaultyJournals() {}

  /** Reads trust Cassandra for whatever some datacenter has taken. */
  static final class ShowsOnlyQueued extends MemoryJournal {
    ShowsOnlyQueued(Instance instance, int capacity) {
      super(capacity, instance.clock, instance.network.scheduler::step);
    }

    @Override
    public List<Recorded> ofCard(String card, long afterSequence, long from, long to) {
      List<Recorded> queued = oldestQueued(ROOMY).stream().map(Entry::row).toList();
      return super.ofCard(card, afterSequence, from, to).stream().filter(queued::contains).toList();
    }
  }

  /**
   * Stores queued writes soundly under the instance's name, but does not tell its hot tier. The
   * next write is then folded into a day that lacks them.
   */
  static final class DrainsBehindTheHotTier extends MemoryJournal {
    private final Instance instance;

    DrainsBehindTheHotTier(Instance instance, int capacity) {
      super(capacity, instance.clock, instance.network.scheduler::step);
      this.instance = instance;
    }

    @Override
    public List<Entry> oldestQueued(int limit) {
      List<Entry> queued = super.oldestQueued(limit);
      for (Entry entry : queued) {
        deliver(entry.row());
      }
      remove(queued);
      return List.of();
    }

    private void deliver(Recorded row) {
      Store store =
          new SimulatedStore(instance.network, new Call(instance.home, instance.home, Reach.EVERY));
      String card = row.transaction().card();
      int day = row.transaction().day();
      store.writeRows(List.of(row));
      long latestStamp =
          Math.max(
              store.heads(card).stream()
                  .filter(head -> head.lane().startsWith(instance.name))
                  .mapToLong(Head::stamp)
                  .max()
                  .orElse(0),
              store.reports().stream()
                  .filter(report -> report.instance().equals(instance.name))
                  .mapToLong(InstanceReport::beat)
                  .max()
                  .orElse(0));
      String writer = Stamps.writer(instance.name, instance.home.name);
      Head head = new Head(Head.lane(writer, "drain"), latestStamp + 1, day);
      store.writeIndex(
          List.of(new IndexUpdate(card, List.of(row), Set.of(day), writer, head.stamp(), head)));
    }
  }
}
