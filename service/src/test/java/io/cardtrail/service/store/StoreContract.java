package io.cardtrail.service.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Channel;
import io.cardtrail.service.domain.Days;
import io.cardtrail.service.domain.Fingerprint;
import io.cardtrail.service.domain.Location;
import io.cardtrail.service.domain.Order;
import io.cardtrail.service.domain.Position;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.domain.TransactionStatus;
import io.cardtrail.service.domain.TransactionType;
import io.cardtrail.service.domain.Version;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * What the core relies on a {@link Store} for. It runs on Cassandra and on the simulated
 * datacenters, which is what lets the simulation speak for the real thing.
 */
public abstract class StoreContract {
  private static final int DAY = 20_000;
  private static final long NOON = Days.startOf(DAY) + Days.MILLIS / 2;

  private final String card = "card_" + UUID.randomUUID();

  protected abstract Datacenter first();

  protected abstract Datacenter second();

  private Store store() {
    return first().store(Reach.ONE, () -> true);
  }

  @Test
  void everyFieldComesBack() {
    Transaction full =
        new Transaction(
            "t",
            card,
            NOON,
            999_999_999_999L,
            "KWD",
            TransactionType.REVERSAL,
            TransactionStatus.DECLINED,
            Channel.ATM,
            "r",
            "m",
            "寿司 🍣",
            "5411",
            "terminal",
            "customer",
            "it's \"so\"\n",
            "JP",
            new Location(-33.5, 0),
            Map.of("b", "2", "a", "1"));
    Recorded row = new Recorded(full, 5, Fingerprint.of(full));
    Recorded bare = row("u", NOON - 1, 0, 0);
    store().writeRows(List.of(row, bare));

    assertThat(day(DAY, Order.DESC, 10)).containsExactly(row, bare);
    assertThat(store().row(full.key(), row.version())).contains(row);
    assertThat(store().row(new CardId(card, "other"), row.version())).isEmpty();
  }

  @Test
  void theEarliestRecordedAtStandsInWhateverOrderItArrives() {
    Recorded earliest = row("t", NOON, 1, 100);
    for (long recordedAt : new long[] {200, 100, 300}) {
      List<Recorded> rows = List.of(earliest.withRecordedAt(recordedAt));
      store().writeRows(rows);
      store().writeIndex(List.of(new IndexUpdate(card, rows, Set.of(DAY), "w@dc", 1, null)));
    }
    CardId key = earliest.transaction().key();

    assertThat(day(DAY, Order.DESC, 10)).containsExactly(earliest);
    assertThat(store().versions(List.of(key, new CardId(card, "unknown"))))
        .isEqualTo(Map.of(key, List.of(earliest.version())));
  }

  @Test
  void pagesJoinUpInBothOrdersAndKeepToTheirDay() {
    List<Recorded> oldestFirst =
        new ArrayList<>(
            IntStream.range(0, 7).mapToObj(i -> row("t" + i, NOON + i / 3, 1, 1)).toList());
    store().writeRows(oldestFirst);
    store().writeRows(List.of(row("next", Days.startOf(DAY + 1), 1, 1)));

    assertThat(day(DAY, Order.ASC, 2)).isEqualTo(oldestFirst);
    Collections.reverse(oldestFirst);
    assertThat(day(DAY, Order.DESC, 2)).isEqualTo(oldestFirst);
    assertThat(day(DAY, Order.DESC, 7)).isEqualTo(oldestFirst);
    assertThat(day(DAY - 1, Order.DESC, 2)).isEmpty();
  }

  @Test
  void shortDaysComeWholeAndLongOnesNotAtAll() {
    List<Recorded> today = List.of(row("b", NOON, 1, 1), row("a", NOON, 1, 1));
    store().writeRows(today);
    store()
        .writeRows(
            IntStream.range(0, 3).mapToObj(i -> row("y" + i, NOON - Days.MILLIS, 1, 1)).toList());

    assertThat(store().shortDays(card, List.of(DAY, DAY - 1, DAY - 2), 3))
        .isEqualTo(Map.of(DAY, today, DAY - 2, List.of()));
  }

  @Test
  void versionsAtOnePositionAreNeverSplitBetweenPages() {
    List<Recorded> twins =
        List.of(row("t", NOON, 1, 1), row("t", NOON, 2, 2), row("t", NOON, 3, 3));
    store().writeRows(twins);

    assertThat(range(DAY, Order.DESC, new Position(NOON + 1, ""), 1).rows())
        .containsExactlyInAnyOrderElementsOf(twins);
  }

  @Test
  void aLoserStopsCountingButIsKeptAndTheEarliestVerdictStands() {
    Recorded early = row("t", NOON - Days.MILLIS, 1, 10);
    Recorded middle = row("t", NOON, 2, 20);
    Recorded late = row("t", NOON + 1, 3, 30);
    Recorded other = row("u", NOON - 1, 1, 1);
    CardId key = early.transaction().key();
    store().writeRows(List.of(early, middle, late, other));
    store().keep(key, List.of(early.version(), middle.version(), late.version()), early.version());
    store().keep(key, List.of(middle.version(), late.version()), middle.version());
    store().writeRows(List.of(middle));

    assertThat(day(DAY, Order.DESC, 1)).containsExactly(other);
    assertThat(day(DAY - 1, Order.DESC, 1)).containsExactly(early);
    assertThat(store().row(key, middle.version())).contains(middle);
  }

  @Test
  void aTieInRecordedAtIsSettledAsPrecedenceSays() {
    List<Recorded> rows = IntStream.range(0, 6).mapToObj(i -> row("t", NOON, i, 7)).toList();
    List<Version> versions = rows.stream().map(Recorded::version).toList();
    store().writeRows(rows);
    versions.forEach(version -> store().keep(new CardId(card, "t"), versions, version));

    assertThat(day(DAY, Order.DESC, 10))
        .extracting(Recorded::version)
        .containsExactly(Collections.min(versions, Version.PRECEDENCE));
  }

  @Test
  void aVerdictThatOutrunsItsRowIsNoRow() {
    Recorded row = row("t", NOON, 1, 1);
    store().keep(row.transaction().key(), List.of(row.version()), row.version());

    assertThat(day(DAY, Order.DESC, 10)).isEmpty();
    assertThat(store().row(row.transaction().key(), row.version())).isEmpty();
  }

  @Test
  void aRetriedOldStampLeavesANewerOne() {
    stamp("a@dc1", 20, DAY);
    stamp("a@dc1", 10, DAY - 1);
    stamp("a@dc1", 15, DAY);
    stamp("b@dc2", 5, DAY);
    StampedDay today = new StampedDay(DAY, new Stamps(Map.of("a@dc1", 20L, "b@dc2", 5L)));
    StampedDay yesterday = new StampedDay(DAY - 1, new Stamps(Map.of("a@dc1", 10L)));

    assertThat(store().days(card, 0, Days.LAST, Order.DESC))
        .isEqualTo(new DayList(List.of(today, yesterday), false));
    assertThat(store().days(card, DAY - 1, DAY, Order.ASC).days())
        .containsExactly(yesterday, today);
    assertThat(store().days(card, DAY, DAY, Order.ASC).days()).containsExactly(today);
    assertThat(store().heads(card))
        .containsExactlyInAnyOrder(new Head("a@dc1/x", 20, DAY), new Head("b@dc2/x", 5, DAY));
  }

  @Test
  void chunksComeByDayAcrossYears() {
    List<Chunk> chunks = List.of(chunk(DAY - 1500, 0), chunk(DAY, 0), chunk(DAY, 1));
    store().writeChunks(card, chunks);

    assertThat(store().chunks(card, DAY - 1500, DAY, Order.ASC, 10))
        .containsExactlyInAnyOrderElementsOf(chunks)
        .startsWith(chunks.get(0));
    assertThat(store().chunks(card, DAY - 1500, DAY, Order.DESC, 2))
        .containsExactlyInAnyOrder(chunks.get(1), chunks.get(2));
    assertThat(store().chunks(card, DAY - 1499, DAY - 1, Order.DESC, 10)).isEmpty();
  }

  @Test
  void onlyAnotherVersionReopensAnAcknowledgedConflict() {
    CardId before = new CardId(card, "a");
    CardId key = new CardId(card, "b");
    assertThat(store().acknowledgeConflict(key)).isFalse();
    store().listConflict(key, 2);
    assertThat(store().openConflicts(before, 1)).containsExactly(key);
    assertThat(store().openConflicts(key, 10)).doesNotContain(key);

    assertThat(store().acknowledgeConflict(key)).isTrue();
    store().listConflict(key, 2);
    assertThat(store().openConflicts(before, 10)).doesNotContain(key);

    store().listConflict(key, 3);
    store().listConflict(key, 2);
    assertThat(store().openConflicts(before, 1)).containsExactly(key);
    store().acknowledgeConflict(key);
  }

  @Test
  void theGreatestBeatStands() {
    InstanceReport latest =
        new InstanceReport(card, "dc1", 20, 7, true, 3, Map.of("other", 4L), Map.of(), 0);
    store().report(latest);
    store()
        .report(new InstanceReport(card, "dc1", 10, 1, false, 1, Map.of(), Map.of("dc2", 1L), 0));

    assertThat(store().reports()).contains(latest);
  }

  @Test
  void theFirstSettingStands() {
    assertThat(store().agreeOn(card, "first")).isEqualTo("first");
    assertThat(store().agreeOn(card, "second")).isEqualTo("first");
  }

  @Test
  void eachDatacenterHasItsOwnMarker() {
    assertThat(store().marker())
        .isPresent()
        .isEqualTo(first().store(Reach.EVERY, () -> true).marker())
        .isEqualTo(first().probe().toCompletableFuture().join())
        .isNotEqualTo(second().store(Reach.ONE, () -> true).marker());
  }

  @Test
  void aQuorumOfEveryDatacenterMeetsAQuorumOfEither() {
    Recorded everywhere = row("a", NOON, 1, 1);
    Recorded there = row("b", NOON, 1, 1);
    first().store(Reach.EVERY, () -> true).writeRows(List.of(everywhere));
    Store other = second().store(Reach.ONE, () -> true);
    other.writeRows(List.of(there));

    assertThat(other.row(everywhere.transaction().key(), everywhere.version())).isPresent();
    assertThat(
            first().store(Reach.EVERY, () -> true).row(there.transaction().key(), there.version()))
        .isPresent();
  }

  private Recorded row(String id, long occurredAt, long amount, long recordedAt) {
    Transaction row = Transaction.purchase(id, card, occurredAt, amount, "EUR");
    return new Recorded(row, recordedAt, Fingerprint.of(row));
  }

  private void stamp(String writer, long stamp, int day) {
    Head head = new Head(Head.lane(writer, "x"), stamp, day);
    store().writeIndex(List.of(new IndexUpdate(card, List.of(), Set.of(day), writer, stamp, head)));
  }

  private static Chunk chunk(int day, int index) {
    return new Chunk(day, index, ByteBuffer.allocate(8).putInt(day).putInt(index).flip());
  }

  private RowRange.Rows range(int day, Order order, Position after, int limit) {
    return store().rows(new RowRange(card, day, order, after, limit));
  }

  private List<Recorded> day(int day, Order order, int pageSize) {
    List<Recorded> rows = new ArrayList<>();
    Position after = new Position(Days.startOf(order == Order.ASC ? day : day + 1), "");
    do {
      RowRange.Rows page = range(day, order, after, pageSize);
      rows.addAll(page.rows());
      after = page.resumeAfter();
    } while (after != null);
    return rows;
  }
}
