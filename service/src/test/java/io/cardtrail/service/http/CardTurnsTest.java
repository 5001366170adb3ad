package io.cardtrail.service.http;

import static io.cardtrail.service.http.CardTurns.MAX_RUNNING;
import static io.cardtrail.service.http.CardTurns.MAX_RUNNING_OR_WAITING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import io.cardtrail.service.domain.Deadline;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CardTurnsTest {
  private final CardTurns turns = new CardTurns();
  private final CountDownLatch gate = new CountDownLatch(1);
  private final AtomicInteger begun = new AtomicInteger();

  @AfterEach
  void openGate() {
    gate.countDown();
  }

  private String slowRead() {
    begun.incrementAndGet();
    Uninterruptibles.awaitUninterruptibly(gate);
    return "read";
  }

  private List<CompletableFuture<String>> crowd(int size) {
    List<CompletableFuture<String>> reads =
        Api.atOnce(size, n -> turns.inTurn("busy", Deadline.NONE, this::slowRead));
    Api.eventually(() -> assertThat(begun).hasValue(MAX_RUNNING));
    return reads;
  }

  @Test
  void aCrowdTakesTurnsItsExcessIsShedAndOtherCardsGoOn() {
    List<CompletableFuture<String>> reads = crowd(MAX_RUNNING_OR_WAITING + 1);
    Api.eventually(() -> assertThat(reads).anyMatch(CompletableFuture::isCompletedExceptionally));

    assertThat(turns.inTurn("other", Deadline.NONE, () -> "read")).isEqualTo("read");
    assertThat(begun).hasValue(MAX_RUNNING);

    gate.countDown();
    assertThat(reads.stream().map(read -> read.exceptionally(shed -> "shed").join()))
        .containsOnlyOnce("shed");
    assertThat(turns.inTurn("busy", Deadline.NONE, this::slowRead)).isEqualTo("read");
  }

  @Test
  void aWaitingReadKeepsItsDeadline() {
    assertThat(crowd(MAX_RUNNING)).noneMatch(CompletableFuture::isDone);
    assertThatThrownBy(() -> turns.inTurn("busy", () -> true, () -> "read"))
        .isInstanceOfSatisfying(
            Problem.class,
            problem -> assertThat(problem.code()).isEqualTo(ErrorCode.DEADLINE_PASSED));
  }
}
