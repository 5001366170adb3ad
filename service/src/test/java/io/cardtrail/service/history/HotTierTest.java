package io.cardtrail.service.history;

import static io.cardtrail.service.domain.Samples.CARD;
import static io.cardtrail.service.domain.Samples.DAY;
import static io.cardtrail.service.domain.Samples.NOON;
import static org.assertj.core.api.Assertions.assertThat;

import io.cardtrail.service.domain.Mode;
import io.cardtrail.service.domain.Order;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Samples;
import io.cardtrail.service.domain.Version;
import io.cardtrail.service.failover.Route;
import io.cardtrail.service.store.DayList;
import io.cardtrail.service.store.Head;
import io.cardtrail.service.store.Reach;
import io.cardtrail.service.store.StampedDay;
import io.cardtrail.service.store.Stamps;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HotTierTest {
  private static final long MAX_BYTES = 100_000;
  private static final Route DC1 = route("dc1", 0);
  private static final Route DC2 = route("dc2", 0);
  private static final Stamps READ = new Stamps(Map.of("me@dc1", 5L));
  private static final Recorded OLD = Samples.row("old", NOON);
  private static final Recorded NEW = Samples.row("new", NOON + 1);

  private final HotTier hot = new HotTier(MAX_BYTES);
  private final Day day = Day.of(DAY, List.of(OLD));

  @Test
  void aDayIsServedOnlyUnderStampsThatItCovers() {
    hot.keep(hot.ticket(), DC1, CARD, day, READ);

    assertThat(served(DC1, READ)).isSameAs(day);
    assertThat(served(DC2, READ)).isSameAs(day);
    assertThat(served(DC1, READ.with("me@dc1", 6))).isNull();
    assertThat(served(DC1, READ.with("other@dc1", 1))).isNull();
  }

  @Test
  void aRowIsFoundOnlyWithTheContentAskedFor() {
    hot.keep(hot.ticket(), DC1, CARD, day, READ);
    Version other = new Version(OLD.fingerprint() + 1, NOON, OLD.recordedAt());

    assertThat(hot.row(OLD.transaction().key(), OLD.version())).contains(OLD);
    assertThat(hot.row(OLD.transaction().key(), other)).isEmpty();
    assertThat(hot.row(NEW.transaction().key(), NEW.version())).isEmpty();
  }

  @Test
  void nothingFromBeforeARepairIsServed() {
    hot.keep(hot.ticket(), DC1, CARD, day, READ);
    keepEmptyDirectory(DC1);
    Route repaired = route("dc1", 1);

    assertThat(served(repaired, READ)).isNull();
    assertThat(hot.directory(repaired, CARD)).isNull();
  }

  @Test
  void aDirectoryHoldsOnlyWhereItWasRead() {
    keepEmptyDirectory(DC1);

    assertThat(hot.directory(DC1, CARD)).isNotNull();
    assertThat(hot.directory(DC2, CARD)).isNull();
  }

  @Test
  void aDayThatAnotherDatacenterStampedIsKeptOnlyWhileThatIsAway() {
    hot.keepFromRecord(hot.ticket(), DC2, CARD, day, READ);
    assertThat(served(alone("dc2"), READ)).isNull();

    hot.keepFromRecord(hot.ticket(), alone("dc2"), CARD, day, READ);
    Stamps stamps = write(alone("dc2"));
    assertThat(served(alone("dc2"), stamps).size()).isEqualTo(2);
    assertThat(served(alone("dc1"), stamps)).isNull();
    assertThat(served(DC2, stamps)).isNull();
    assertThat(served(alone("dc2"), stamps)).isNull();
  }

  @Test
  void anOwnWriteKeepsItsDayHot() {
    hot.keep(hot.ticket(), DC1, CARD, day, READ);
    Stamps stamps = write(DC1);

    assertThat(served(DC1, stamps).bytes()).isEqualTo(Day.of(DAY, List.of(OLD, NEW)).bytes());
  }

  @Test
  void aWriteThroughTheOtherDatacenterIsNotFoldedIn() {
    hot.keep(hot.ticket(), DC1, CARD, day, READ);

    assertThat(served(DC2, write(DC2))).isNull();
  }

  @Test
  void aWriteThatBeganBeforeARepairDropsWhatItCannotBeFoldedInto() {
    Route repaired = route("dc1", 1);
    hot.keep(hot.ticket(), repaired, CARD, day, READ);
    keepEmptyDirectory(repaired);
    write(DC1);

    assertThat(served(repaired, READ)).isNull();
    assertThat(hot.directory(repaired, CARD)).isNull();
  }

  @Test
  void aWriteStartsADayOnlyIfTheDayIsKnownToBeEmpty() {
    Stamps stamps = new Stamps(Map.of("me@dc1", 6L));
    write(DC1);
    assertThat(served(DC1, stamps)).isNull();

    keepEmptyDirectory(DC1);
    write(DC1);
    assertThat(served(DC1, stamps).bytes()).isEqualTo(Day.of(DAY, List.of(NEW)).bytes());
  }

  @Test
  void aReaderThatAWriteOvertookKeepsNothing() {
    long ticket = hot.ticket();
    write(DC1);
    hot.keep(ticket, DC1, CARD, day, READ);

    assertThat(served(DC1, READ)).isNull();
  }

  @Test
  void aForgottenDayIsGoneAndAnEarlierReaderCannotBringItBack() {
    long ticket = hot.ticket();
    hot.keep(ticket, DC1, CARD, day, READ);
    hot.forget(CARD, Set.of(DAY));
    hot.keep(ticket, DC1, CARD, day, READ);

    assertThat(served(DC1, READ)).isNull();
  }

  @Test
  void itStaysWithinItsBytes() {
    Day large =
        Day.of(DAY, IntStream.range(0, 50).mapToObj(i -> Samples.row("t" + i, NOON)).toList());
    List<String> cards = IntStream.range(0, 500).mapToObj(i -> "card_" + i).toList();
    cards.forEach(card -> hot.keep(hot.ticket(), DC1, card, large, READ));

    long kept =
        cards.stream()
            .filter(card -> hot.day(DC1, card, new StampedDay(DAY, READ)) != null)
            .count();
    assertThat(kept * large.bytes().length).isBetween(MAX_BYTES / 2, MAX_BYTES);
  }

  private Stamps write(Route route) {
    String writer = Stamps.writer("me", route.datacenter());
    hot.fold(route, CARD, new Head(Head.lane(writer, "live"), 6, DAY), Map.of(DAY, List.of(NEW)));
    return READ.with(writer, 6);
  }

  private void keepEmptyDirectory(Route route) {
    DayList none = new DayList(List.of(), false);
    hot.keep(hot.ticket(), route, CARD, Directory.of(DAY - 30, DAY, Order.DESC, none, List.of()));
  }

  private Day served(Route route, Stamps stamps) {
    return hot.day(route, CARD, new StampedDay(DAY, stamps));
  }

  private static Route route(String datacenter, long generation) {
    return new Route(
        datacenter, Reach.ONE, Mode.LOCAL, null, new UUID(0, 0), 1, generation, false, false);
  }

  private static Route alone(String datacenter) {
    return new Route(datacenter, Reach.ONE, Mode.FAILOVER, null, new UUID(0, 0), 1, 0, false, true);
  }
}
