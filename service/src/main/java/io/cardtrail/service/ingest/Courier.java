package io.cardtrail.service.ingest;

import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Version;
import io.cardtrail.service.failover.Route;
import io.cardtrail.service.history.HotTier;
import io.cardtrail.service.store.Head;
import io.cardtrail.service.store.IndexUpdate;
import io.cardtrail.service.store.Stamps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Stores rows through one route: first the rows, then their ids and a fresh stamp. It is one lane,
 * so its caller must never run two deliveries for one card at once.
 */
final class Courier {
  private final String lane;
  private final Identity identity;
  private final HotTier hot;

  Courier(String lane, Identity identity, HotTier hot) {
    this.lane = lane;
    this.identity = identity;
    this.hot = hot;
  }

  /** Rows by card and day. */
  static Map<String, Map<Integer, List<Recorded>>> group(List<Recorded> rows) {
    Map<String, Map<Integer, List<Recorded>>> cards = new LinkedHashMap<>();
    for (Recorded row : rows) {
      cards
          .computeIfAbsent(row.transaction().card(), card -> new TreeMap<>())
          .computeIfAbsent(row.transaction().day(), day -> new ArrayList<>())
          .add(row);
    }
    return cards;
  }

  void deliver(Route route, List<Recorded> rows) {
    route.store().writeRows(rows);
    long stamp = identity.nextStamp();
    List<IndexUpdate> updates = new ArrayList<>();
    List<Runnable> folds = new ArrayList<>();
    group(rows)
        .forEach(
            (card, days) -> {
              Head head = head(route, stamp, days.keySet());
              List<Recorded> ids = new ArrayList<>();
              days.values().forEach(ids::addAll);
              updates.add(new IndexUpdate(card, ids, days.keySet(), head.writer(), stamp, head));
              folds.add(() -> hot.fold(route, card, head, days));
            });
    index(route, updates, () -> folds.forEach(Runnable::run));
  }

  /**
   * Makes the earliest of an id's versions the only one that counts, and lists the conflict. An id
   * can arrive before its row; such a version is left to the journal that still holds it.
   */
  void settle(Route route, CardId key, List<Version> listed) {
    List<Recorded> rows = Versions.rowsOf(route, key, listed);
    if (rows.size() < 2) {
      return;
    }
    // Were the others set aside first, a datacenter that lacks this row would show none at all.
    deliver(route, rows.subList(0, 1));
    List<Version> versions = rows.stream().map(Recorded::version).toList();
    route.store().keep(key, versions, versions.get(0));
    Set<Integer> days = versions.stream().map(Version::day).collect(Collectors.toSet());
    Head head = head(route, identity.nextStamp(), days);
    IndexUpdate update =
        new IndexUpdate(key.card(), List.of(), days, head.writer(), head.stamp(), head);
    index(route, List.of(update), () -> hot.forget(key.card(), days));
    route.store().listConflict(key, versions.size());
  }

  private Head head(Route route, long stamp, Set<Integer> days) {
    String writer = Stamps.writer(identity.name(), route.datacenter());
    return new Head(Head.lane(writer, lane), stamp, Collections.max(days));
  }

  /** A head names one day for readers to check. With more days, it must wait for their stamps. */
  private static void index(Route route, List<IndexUpdate> updates, Runnable tellHotTier) {
    List<IndexUpdate> first = new ArrayList<>(updates.size());
    List<IndexUpdate> lateHeads = new ArrayList<>();
    for (IndexUpdate update : updates) {
      if (update.days().size() == 1) {
        first.add(update);
      } else {
        first.add(
            new IndexUpdate(
                update.card(), update.ids(), update.days(), update.writer(), update.stamp(), null));
        lateHeads.add(
            new IndexUpdate(
                update.card(),
                List.of(),
                Set.of(),
                update.writer(),
                update.stamp(),
                update.head()));
      }
    }
    tellHotTier.run();
    route.store().writeIndex(first);
    if (!lateHeads.isEmpty()) {
      route.store().writeIndex(lateHeads);
    }
    tellHotTier.run();
  }
}
