package io.cardtrail.service.simulation;

import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Order;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Version;
import io.cardtrail.service.simulation.Network.Call;
import io.cardtrail.service.simulation.Network.Site;
import io.cardtrail.service.store.Chunk;
import io.cardtrail.service.store.IndexUpdate;
import io.cardtrail.service.store.InstanceReport;
import io.cardtrail.service.store.Reach;
import io.cardtrail.service.store.RowRange;
import io.cardtrail.service.store.StoreFailure;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;

/** The stores that plant a {@link Fault}. */
final class FaultyStores {
  private FaultyStores() {}

  private abstract static class Faulty extends SimulatedStore {
    final Instance instance;

    Faulty(Instance instance, Call call) {
      super(instance.network, call);
      this.instance = instance;
    }

    final boolean reachesEvery() {
      return call.reach() == Reach.EVERY;
    }

    final SimulatedStore otherDatacenter() {
      Site other = network.other(call.coordinator());
      return new SimulatedStore(network, new Call(call.home(), other, Reach.ONE));
    }
  }

  static final class ReadsRowsAlone extends Faulty {
    ReadsRowsAlone(Instance instance, Call call) {
      super(instance, call);
    }

    @Override
    public Map<Integer, List<Recorded>> shortDays(String card, List<Integer> days, int limitEach) {
      return alone().shortDays(card, days, limitEach);
    }

    @Override
    public RowRange.Rows rows(RowRange range) {
      return alone().rows(range);
    }
  }

  /** Stamps get the time of their sending, and now and then an earlier update is sent again. */
  static final class RetriesOldStamps extends Faulty {
    RetriesOldStamps(Instance instance, Call call) {
      super(instance, call);
    }

    @Override
    long timestampOfStamp(long stamp) {
      return network.nextTimestamp();
    }

    @Override
    public void writeIndex(List<IndexUpdate> updates) {
      super.writeIndex(updates);
      List<IndexUpdate> earlier = instance.updatesSent;
      if (!earlier.isEmpty() && network.random.nextInt(4) == 0) {
        super.writeIndex(List.of(earlier.get(earlier.size() - 1)));
      }
      earlier.addAll(updates);
    }
  }

  /** A request does not write a row whose id is there. The drain still does. */
  static final class SkipsReplays extends Faulty {
    SkipsReplays(Instance instance, Call call) {
      super(instance, call);
    }

    @Override
    public void writeRows(List<Recorded> rows) {
      super.writeRows(reachesEvery() ? rows : unknownTo(this, rows));
    }
  }

  /** The drain does not write a row whose id and stamp the other datacenter has. */
  static final class TrustsRemoteStamps extends Faulty {
    TrustsRemoteStamps(Instance instance, Call call) {
      super(instance, call);
    }

    @Override
    public void writeRows(List<Recorded> rows) {
      super.writeRows(reachesEvery() ? unknownTo(otherDatacenter(), rows) : rows);
    }
  }

  private static List<Recorded> unknownTo(SimulatedStore store, List<Recorded> rows) {
    Map<CardId, List<Version>> known =
        store.versions(rows.stream().map(row -> row.transaction().key()).toList());
    return rows.stream()
        .filter(
            row -> !known.getOrDefault(row.transaction().key(), List.of()).contains(row.version()))
        .toList();
  }

  /** Fails over one statement at a time, as a driver would. */
  static final class DivertsRows extends Faulty {
    DivertsRows(Instance instance, Call call) {
      super(instance, call);
    }

    @Override
    public void writeRows(List<Recorded> rows) {
      try {
        super.writeRows(rows);
      } catch (StoreFailure.Unavailable e) {
        if (reachesEvery()) {
          throw e;
        }
        otherDatacenter().writeRows(rows);
      }
    }
  }

  /** As if each chunk had a checksum of its own. */
  static final class PassesMixedChunks extends Faulty {
    PassesMixedChunks(Instance instance, Call call) {
      super(instance, call);
    }

    @Override
    public List<Chunk> chunks(String card, int first, int last, Order order, int limit) {
      return super.chunks(card, first, last, order, limit).stream()
          .collect(Collectors.groupingBy(Chunk::day, LinkedHashMap::new, Collectors.toList()))
          .values()
          .stream()
          .flatMap(ofDay -> Blocks.withChecksumMended(card, ofDay).stream())
          .toList();
    }
  }

  /** Rows that were stamped once get that very update again, through whichever datacenter. */
  static final class ResendsOldStamps extends Faulty {
    ResendsOldStamps(Instance instance, Call call) {
      super(instance, call);
    }

    @Override
    public void writeIndex(List<IndexUpdate> updates) {
      List<IndexUpdate> resent = new ArrayList<>();
      for (IndexUpdate update : updates) {
        List<IndexUpdate> first =
            update.ids().stream()
                .flatMap(
                    row ->
                        instance.updatesSent.stream()
                            .filter(old -> old.ids().contains(row))
                            .limit(1))
                .toList();
        boolean allStamped = !first.isEmpty() && first.size() == update.ids().size();
        resent.addAll(allStamped && reachesEvery() ? first : List.of(update));
      }
      super.writeIndex(resent);
      instance.updatesSent.addAll(resent);
    }
  }

  /** The marker is not read again after the rows. */
  static final class RemembersTheMarker extends Faulty {
    private final UUID marker;

    RemembersTheMarker(Instance instance, Call call) {
      super(instance, call);
      this.marker = call.coordinator().marker;
    }

    @Override
    public Optional<UUID> marker() {
      return Optional.ofNullable(marker);
    }
  }

  static final class HidesRivalsFromTheDrain extends Faulty {
    HidesRivalsFromTheDrain(Instance instance, Call call) {
      super(instance, call);
    }

    @Override
    public Map<CardId, List<Version>> versions(Collection<CardId> keys) {
      Map<CardId, List<Version>> found = super.versions(keys);
      if (reachesEvery()) {
        found.replaceAll((key, all) -> List.of(Collections.min(all, Version.PRECEDENCE)));
      }
      return found;
    }
  }

  static final class LetsTheLastRowWin extends Faulty {
    LetsTheLastRowWin(Instance instance, Call call) {
      super(instance, call);
    }

    @Override
    long timestampOfRow(long recordedAt) {
      return network.nextTimestamp();
    }
  }

  static final class HidesPeers extends Faulty {
    HidesPeers(Instance instance, Call call) {
      super(instance, call);
    }

    @Override
    public List<InstanceReport> reports() {
      return super.reports().stream()
          .filter(
              report -> report.instance().equals(instance.name) || !report.evictions().isEmpty())
          .toList();
    }
  }
}
