package io.cardtrail.ops.drill;

import static io.cardtrail.ops.drill.Finding.Kind.ALTERED;
import static io.cardtrail.ops.drill.Finding.Kind.DUPLICATED;
import static io.cardtrail.ops.drill.Finding.Kind.FAILED_REQUEST;
import static io.cardtrail.ops.drill.Finding.Kind.LOST;
import static io.cardtrail.ops.drill.Finding.Kind.STALE_READ;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckerTest {
  private static final Payment FIRST = new Payment("card", "a", 1_000, 10, "Bakery");
  private static final Payment RIVAL = new Payment("card", "a", 2_000, 20, "Garage");
  private static final Row FIRST_ROW = new Row(FIRST, 100);
  private static final Row RIVAL_ROW = new Row(RIVAL, 200);

  private final History history = new History();

  @ParameterizedTest
  @CsvSource({"200,true", "201,true", "202,true", "503,false", "0,false"})
  void onlyAnAcknowledgedWriteCanBeLost(int status, boolean lost) {
    write(FIRST_ROW, "dc1", "dc1", status, 10);

    assertThat(held(List.of())).isEqualTo(lost ? List.of(LOST) : List.of());
    assertThat(held(List.of(FIRST_ROW))).isEmpty();
  }

  @Test
  void aRowCountedTwiceIsADuplicate() {
    write(FIRST_ROW, "dc1", "dc1", 201, 10);
    read("dc1", "dc1", "local", 20, FIRST_ROW, FIRST_ROW);

    assertThat(held(List.of(FIRST_ROW, FIRST_ROW))).containsExactly(DUPLICATED);
    assertThat(answers()).containsExactly(DUPLICATED);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "same datacenter and another instance, 201, dc2, dc1, 20, true",
    "same instance after failing over,     201, dc1, dc2, 20, true",
    "same instance while queued,           202, dc1, dc2, 20, true",
    "another instance while queued,        202, dc2, dc1, 20, false",
    "the other region may lag,             201, dc2, dc2, 20, false",
    "the read began before the answer,     201, dc1, dc1, 12, false",
    "the write failed,                     503, dc1, dc1, 20, false"
  })
  void aReadIsStaleExactlyWhenAPromiseCoversTheMissingWrite(
      String name, int status, String region, String datacenter, long sent, boolean stale) {
    write(FIRST_ROW, "dc1", "dc1", status, 10);
    read(region, datacenter, "local", sent);
    read(region, datacenter, "local", sent + 1, FIRST_ROW);

    assertThat(answers()).as(name).isEqualTo(stale ? List.of(STALE_READ) : List.of());
  }

  @ParameterizedTest
  @CsvSource({"local,30,true", "catching-up,30,false", "local,12,false"})
  void aReturnedDatacenterOwesWhatItMissed(String mode, long returned, boolean stale) {
    history.absences.add(new History.Absence("dc1", 5, returned));
    write(FIRST_ROW, "dc2", "dc2", 201, 10);
    read("dc1", "dc1", mode, 40);

    assertThat(answers()).isEqualTo(stale ? List.of(STALE_READ) : List.of());
  }

  @Test
  void aLookupOwesOnlyItsOwnId() {
    write(FIRST_ROW, "dc1", "dc1", 201, 10);
    var notFound = new Exchange(Exchange.Kind.LOOKUP, "dc1", 20, 20, 25, 404, "dc1", "local", "");
    history.reads.add(new History.Read("card", "b", notFound, List.of()));
    assertThat(answers()).isEmpty();

    history.reads.add(new History.Read("card", "a", notFound, List.of()));
    assertThat(answers()).containsExactly(STALE_READ);
  }

  @Test
  void aConflictMustKeepBothVersionsAndCountTheEarliest() {
    write(FIRST_ROW, "dc1", "dc1", 201, 10);
    write(RIVAL_ROW, "dc2", "dc2", 201, 10);
    read("dc1", "dc1", "local", 20, FIRST_ROW, RIVAL_ROW);

    assertThat(answers()).isEmpty();
    assertThat(new Checker(history).conflicts()).isEqualTo(1);
    assertThat(held(List.of(FIRST_ROW), RIVAL)).isEmpty();
    assertThat(held(List.of(FIRST_ROW))).containsExactly(LOST);
    assertThat(held(List.of(), FIRST, RIVAL)).containsOnly(LOST);
    assertThat(held(List.of(RIVAL_ROW), FIRST)).containsExactly(ALTERED);
    assertThat(held(List.of(FIRST_ROW, RIVAL_ROW))).containsExactly(DUPLICATED);
  }

  @Test
  void oneInstanceMayCreateOnlyOneVersion() {
    write(FIRST_ROW, "dc1", "dc1", 201, 10);
    write(RIVAL_ROW, "dc1", "dc2", 201, 20);

    assertThat(answers()).containsExactly(ALTERED);
  }

  @Test
  void mixedContentARefusedVersionAndAMovedRecordedAtAreAlterations() {
    write(FIRST_ROW, "dc1", "dc1", 201, 10);
    write(RIVAL_ROW, "dc2", "dc2", 422, 20);
    Row mixed = new Row(new Payment("card", "a", 1_000, 10, "Garage"), 100);
    read("dc1", "dc1", "local", 30, mixed);

    assertThat(answers()).containsExactly(ALTERED);
    assertThat(held(List.of(mixed))).containsExactly(ALTERED, LOST);
    assertThat(held(List.of(new Row(RIVAL, 50)), FIRST)).containsExactly(ALTERED);
    assertThat(held(List.of(new Row(FIRST, 101)))).containsExactly(ALTERED);
  }

  @ParameterizedTest
  @CsvSource({
    "SLICE,dc1,15,false", "SLICE,dc1,7,false", "SLICE,dc1,1,true",
    "SLICE,dc1,21,true", "SLICE,dc2,15,true", "WRITE,dc1,15,true"
  })
  void anOutageExcusesOnlyWhatItPrevents(
      Exchange.Kind kind, String region, long sent, boolean counted) {
    history.excuses.add(new History.Excuse("dc1", true, 10, 20));
    history.exchanges.add(new Exchange(kind, region, sent, sent, sent + 5, 503, "", "", "down"));

    assertThat(answers()).isEqualTo(counted ? List.of(FAILED_REQUEST) : List.of());
  }

  private void write(Row row, String region, String datacenter, int status, long sent) {
    var exchange =
        new Exchange(
            Exchange.Kind.WRITE, region, sent, sent, sent + 5, status, datacenter, "local", "");
    Long recordedAt = status / 100 == 2 ? row.recordedAt() : null;
    history.writes.add(new History.Write(row.payment(), exchange, status, recordedAt));
  }

  private void read(String region, String datacenter, String mode, long sent, Row... rows) {
    var exchange =
        new Exchange(Exchange.Kind.SLICE, region, sent, sent, sent + 5, 200, datacenter, mode, "");
    history.reads.add(new History.Read("card", null, exchange, List.of(rows)));
  }

  private List<Finding.Kind> answers() {
    return new Checker(history).checkAnswers().stream().map(Finding::kind).toList();
  }

  private List<Finding.Kind> held(List<Row> counted, Payment... setAside) {
    var holdings = new Holdings("the record", counted, Set.of(setAside));
    return new Checker(history).checkHoldings(holdings).stream().map(Finding::kind).toList();
  }
}
