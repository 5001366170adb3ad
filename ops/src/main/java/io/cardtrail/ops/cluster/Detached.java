package io.cardtrail.ops.cluster;

import io.cardtrail.ops.Main;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Runs {@code up} in the background, and relays what it prints until it is ready or has failed. */
final class Detached {
  /** The last line that a successful {@code up} prints. */
  static final String READY = "`cardtrail down` stops the cluster and keeps its data.";

  private final Path log;
  private int relayed;
  private volatile boolean ready;

  Detached(Path dir) {
    this.log = dir.resolve("up.log");
  }

  /** Returns the exit status for the command in the foreground. */
  int start(List<String> arguments, PrintWriter out, PrintWriter err) {
    Disk.write(log, "");
    Process up =
        Tool.start(
            Tool.shielded(Installation.ownCommand(Main.class, arguments))
                .redirectOutput(log.toFile()));
    Runtime.getRuntime().addShutdownHook(new Thread(() -> abandon(up)));
    Await.until(
        Duration.ofHours(1),
        () -> {
          boolean ended = !up.isAlive();
          relay(out, err);
          return ready || ended;
        });
    return ready ? 0 : 1;
  }

  private void relay(PrintWriter out, PrintWriter err) {
    String text = Disk.read(log);
    int wholeLines = text.lastIndexOf('\n') + 1;
    for (String line : text.substring(relayed, wholeLines).lines().toList()) {
      (line.startsWith("cardtrail: ") ? err : out).println(line);
      if (line.equals(READY)) {
        ready = true;
      }
    }
    relayed = wholeLines;
  }

  /** Ctrl-C before the cluster is ready leaves nothing running. */
  private void abandon(Process up) {
    if (!ready) {
      up.destroy();
      up.onExit().join();
    }
  }
}
