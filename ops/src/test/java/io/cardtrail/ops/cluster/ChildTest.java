package io.cardtrail.ops.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChildTest {
  @TempDir Path dir;

  /** Stands in for a member: it fails if given a reason to, and otherwise waits. */
  public static final class StandIn {
    public static void main(String[] args) throws InterruptedException {
      if (args.length > 0) {
        throw new IllegalStateException(args[0]);
      }
      Thread.sleep(120_000);
    }

    private StandIn() {}
  }

  private Child child() {
    return new Child("dc1-1", dir);
  }

  @AfterEach
  void end() {
    child().kill();
  }

  @Test
  void aFrozenMemberCanBeStoppedAndThatIsNoDeath() {
    child().start(Installation.ownCommand(StandIn.class, List.of()));
    child().freeze();
    assertThat(child().isRunning()).isTrue();

    child().terminate();
    assertThat(Await.until(Duration.ofSeconds(50), () -> !child().isRunning())).isTrue();
    assertThat(child().hasDied()).isFalse();
  }

  @Test
  void aDeathIsReportedWithItsCause() {
    child().start(Installation.ownCommand(StandIn.class, List.of("the disk is full")));
    assertThat(Await.until(Duration.ofMinutes(1), child()::hasDied)).isTrue();
    assertThat(child().obituary()).contains("dc1-1 died", "output.log", "the disk is full");
  }

  @Test
  void aRoutineLineIsNotBlamedForADeath() {
    Disk.write(child().log(), "10:40:51.745 INFO  flushed\n");
    assertThat(child().obituary()).contains("died with no error").doesNotContain("flushed");
  }

  @Test
  void anotherProcessWithTheRememberedIdIsLeftAlone() throws IOException {
    Process stranger = new ProcessBuilder("sleep", "120").start();
    try {
      Files.writeString(dir.resolve("pid"), Long.toString(stranger.pid()));
      assertThat(child().isRunning()).isFalse();
      child().kill();
      child().awaitEnd();
      assertThat(stranger.isAlive()).isTrue();
    } finally {
      stranger.destroy();
    }
  }
}
