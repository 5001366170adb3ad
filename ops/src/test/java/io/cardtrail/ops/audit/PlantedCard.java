package io.cardtrail.ops.audit;

import io.cardtrail.service.domain.Days;
import io.cardtrail.service.domain.Fingerprint;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.store.Head;
import io.cardtrail.service.store.IndexUpdate;
import io.cardtrail.service.store.Store;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** A card that is written past the service, so that no journal mends what a test breaks. */
final class PlantedCard {
  static final LocalDate DATE = LocalDate.of(2026, 3, 2);
  static final int DAY = (int) DATE.toEpochDay();
  static final String WRITER = "test@dc1";

  final String name = "audit-" + UUID.randomUUID();
  private final Store store;
  private long stamp;

  PlantedCard(Store store) {
    this.store = store;
  }

  /** Later days are recorded later. */
  Recorded row(String id, int day) {
    long occurredAt = Days.startOf(day) + 1000;
    Transaction purchase = Transaction.purchase(id, name, occurredAt, 1299, "EUR");
    return new Recorded(purchase, occurredAt + 50, Fingerprint.of(purchase));
  }

  /** A whole write of one day's rows. */
  void write(List<Recorded> rows) {
    int day = rows.get(0).transaction().day();
    stamp++;
    store.writeRows(rows);
    Head head = new Head(Head.lane(WRITER, "lane"), stamp, day);
    store.writeIndex(List.of(new IndexUpdate(name, rows, Set.of(day), WRITER, stamp, head)));
  }

  void writeRow(Recorded row) {
    store.writeRows(List.of(row));
  }

  void writeId(Recorded row) {
    store.writeIndex(List.of(new IndexUpdate(name, List.of(row), Set.of(), WRITER, 0, null)));
  }
}
