package io.cardtrail.ops.importer;

import io.cardtrail.ops.shell.Terminals;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;

/** One line that redraws itself on a terminal; in a log, a new line now and then. */
final class ProgressBar implements AutoCloseable {
  private static final int WIDTH = 30;

  private final PrintWriter out;

  private final boolean terminal = Terminals.isAttached();

  private final long intervalNanos = Duration.ofMillis(terminal ? 100 : 5000).toNanos();
  private final long startNanos = System.nanoTime();
  private long shownNanos = startNanos;
  private boolean drawn;

  ProgressBar(PrintWriter out) {
    this.out = out;
  }

  /** For the first reading, which does not know yet how many rows there are. */
  void showChecked(long rows) {
    if (isDue()) {
      draw(String.format(Locale.ROOT, "Checking the file: row %,d", rows));
    }
  }

  void showSettled(long settled, long rows) {
    if (isDue() || settled == rows) {
      int filled = (int) (WIDTH * settled / Math.max(1, rows));
      draw(
          String.format(
              Locale.ROOT,
              "[%s%s] %,d of %,d rows, %,.0f a second",
              "#".repeat(filled),
              "-".repeat(WIDTH - filled),
              settled,
              rows,
              settled * 1e9 / Math.max(1, System.nanoTime() - startNanos)));
    }
  }

  private boolean isDue() {
    return System.nanoTime() - shownNanos >= intervalNanos;
  }

  private void draw(String line) {
    shownNanos = System.nanoTime();
    drawn = true;
    out.append(line).append(terminal ? "  \r" : "\n").flush();
  }

  @Override
  public void close() {
    if (terminal && drawn) {
      out.println();
      out.flush();
    }
  }
}
