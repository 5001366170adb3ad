package io.cardtrail.service.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.DeadLetter;
import io.cardtrail.service.domain.Fingerprint;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Refusal;
import io.cardtrail.service.domain.Transaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteJournalTest {
  private static final long MAX_BYTES = 200_000;
  private static final InstantSource CLOCK = InstantSource.fixed(Instant.ofEpochMilli(77));

  @TempDir Path directory;
  private Journal journal;

  @BeforeEach
  void open() throws IOException {
    journal = new SqliteJournal(directory, MAX_BYTES, CLOCK);
  }

  @AfterEach
  void close() {
    journal.close();
  }

  @Test
  void filesCopiedFromUnderARunningJournalHoldAllThatItAcknowledged(@TempDir Path copy)
      throws IOException {
    append(true, row("a", "1", 10));
    append(false, row("b", "2", 20));
    journal.bury(append(true, row("b", "3", 30)).get(0), "too large");
    journal.setNote("held", "dc2");
    for (String name : List.of("journal.db", "journal.db-wal")) {
      Files.copy(directory.resolve(name), copy.resolve(name));
    }

    try (Journal crashed = new SqliteJournal(copy, MAX_BYTES, CLOCK)) {
      assertThat(crashed.oldest(0, 10)).hasSize(2).isEqualTo(journal.oldest(0, 10));
      assertThat(crashed.oldestQueued(10))
          .extracting(Entry::row)
          .containsExactly(row("a", "1", 10));
      assertThat(crashed.ofCard("b", 0, 0, 100)).containsExactly(row("b", "2", 20));
      assertThat(crashed.deadLetters(0, 10))
          .extracting(DeadLetter::reason)
          .containsExactly("too large");
      assertThat(crashed.note("held")).contains("dc2");
      assertThat(crashed.backlog().bytes()).isEqualTo(journal.backlog().bytes());
    }
  }

  @Test
  void findsRowsByCardTimeAndId() {
    List<Entry> entries = append(false, row("a", "1", 10), row("a", "2", 20), row("b", "1", 20));

    assertThat(journal.ofCard("a", 0, 10, 19)).containsExactly(row("a", "1", 10));
    assertThat(journal.ofCard("a", entries.get(0).sequence(), 0, 20))
        .containsExactly(row("a", "2", 20));
    assertThat(journal.ofIds(List.of(new CardId("b", "1"), new CardId("b", "2"))))
        .containsExactly(row("b", "1", 20));
  }

  @Test
  void anOpenClaimHoldsBackItselfAndAllAfterIt() {
    List<Entry> before = append(false, row("a", "1", 1));
    try (Journal.Claim claim = journal.append(List.of(row("a", "2", 1)), false)) {
      append(false, row("a", "3", 1));
      assertThat(journal.oldest(0, 10)).isEqualTo(before);
      journal.remove(before);
      assertThat(journal.backlog().clearedThrough()).isLessThan(claim.entries().get(0).sequence());
    }
    assertThat(journal.oldest(0, 10)).hasSize(2);
  }

  @Test
  void removesOnlyWhatItIsGivenAndCountsItOnce() {
    List<Entry> entries = append(true, row("a", "1", 1), row("a", "2", 1), row("a", "3", 1));
    journal.remove(List.of(entries.get(0), entries.get(2)));
    journal.remove(List.of(entries.get(0)));
    journal.setQueued(entries, true);

    assertThat(journal.ofCard("a", 0, 0, 1)).containsExactly(row("a", "2", 1));
    assertThat(journal.backlog())
        .extracting(
            Backlog::entries, Backlog::queued, Backlog::oldestQueuedAt, Backlog::clearedThrough)
        .containsExactly(1L, 1L, 77L, entries.get(0).sequence());
  }

  @Test
  void refusesWhenFullAndTakesWritesAgainOnceThereIsRoom() {
    Recorded[] half =
        IntStream.range(0, 300).mapToObj(i -> row("a", "t" + i, 1)).toArray(Recorded[]::new);
    List<Entry> first = append(true, half);

    assertThatThrownBy(() -> append(true, half))
        .isInstanceOfSatisfying(
            Refusal.class, e -> assertThat(e.reason()).isEqualTo(Refusal.Reason.QUEUE_FULL));
    assertThat(journal.backlog())
        .extracting(Backlog::entries, Backlog::refusing)
        .containsExactly(300L, true);

    journal.remove(first);
    assertThat(append(true, half)).isEqualTo(journal.oldest(0, 1000));
    assertThat(journal.backlog().refusing()).isFalse();
  }

  @Test
  void aDeadLetterBlocksNothingAndCanBeRetriedOrDiscardedOnce() {
    append(true, row("a", "1", 1), row("a", "2", 1)).forEach(entry -> journal.bury(entry, "no"));
    List<DeadLetter> letters = journal.deadLetters(0, 10);
    assertThat(journal.oldest(0, 10)).isEmpty();
    assertThat(journal.ofCard("a", 0, 0, 1)).isEmpty();

    assertThat(journal.retry(letters.get(0).number())).isTrue();
    assertThat(journal.retry(letters.get(0).number())).isFalse();
    assertThat(journal.discard(letters.get(1).number())).isTrue();
    assertThat(journal.discard(letters.get(1).number())).isFalse();
    assertThat(journal.oldestQueued(10)).extracting(Entry::row).containsExactly(row("a", "1", 1));
    assertThat(journal.backlog().deadLetters()).isZero();
  }

  @Test
  void deadLettersTakeUpRoomUntilTheyAreRetriedOrDiscarded() throws IOException {
    Recorded[] half =
        IntStream.range(0, 300).mapToObj(i -> row("a", "t" + i, 1)).toArray(Recorded[]::new);
    append(true, half).forEach(entry -> journal.bury(entry, "no"));
    long bytes = journal.backlog().bytes();
    close();
    open();

    assertThat(journal.backlog().bytes()).isEqualTo(bytes);
    assertThatThrownBy(() -> append(true, half)).isInstanceOf(Refusal.class);
    List<DeadLetter> letters = journal.deadLetters(0, 1000);
    letters.subList(0, 10).forEach(letter -> journal.retry(letter.number()));
    letters.forEach(letter -> journal.discard(letter.number()));
    journal.remove(journal.oldest(0, 1000));
    assertThat(journal.backlog().bytes()).isZero();
  }

  @Test
  void concurrentAppendsAreAllKept() throws Exception {
    List<Callable<List<Entry>>> writers = new ArrayList<>();
    IntStream.range(0, 200).forEach(i -> writers.add(() -> append(true, row("a", "t" + i, i))));
    List<Entry> acknowledged = new ArrayList<>();
    ExecutorService threads = Executors.newFixedThreadPool(16);
    try {
      for (Future<List<Entry>> done : threads.invokeAll(writers)) {
        acknowledged.addAll(done.get());
      }
    } finally {
      threads.shutdown();
    }

    assertThat(journal.oldest(0, 1000)).hasSize(200).hasSameElementsAs(acknowledged);
    assertThat(journal.backlog().queued()).isEqualTo(200);
  }

  @Test
  void aSecondInstanceCannotShareTheDirectory() {
    assertThatThrownBy(() -> new SqliteJournal(directory, MAX_BYTES, CLOCK))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("another instance");
  }

  private List<Entry> append(boolean queued, Recorded... rows) {
    try (Journal.Claim claim = journal.append(List.of(rows), queued)) {
      return claim.entries();
    }
  }

  private static Recorded row(String card, String id, long occurredAt) {
    Transaction row = Transaction.purchase(id, card, occurredAt, 100, "EUR");
    return new Recorded(row, 5, Fingerprint.of(row));
  }
}
