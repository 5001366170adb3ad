package io.cardtrail.ops.importer;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;

/** One line that redraws itself on a terminal; in a log, a new line now and then. */
final class ProgressBar implements AutoCloseable {
  private static final int WIDTH = 30;

  private final PrintWriter out;
  private final long rows;

  @SuppressWarnings("SystemConsoleNull") // Its replacement, isTerminal(), is not in Java 17.
  private final boolean terminal = System.console() != null;

  private final long intervalNanos = Duration.ofMillis(terminal ? 100 : 5000).toNanos();
  private final long startNanos = System.nanoTime();
  private long shownNanos = startNanos;

  ProgressBar(PrintWriter out, long rows) {
    this.out = out;
    this.rows = rows;
    if (terminal) {
      draw(0);
    }
  }

  void show(long settled) {
    if (System.nanoTime() - shownNanos >= intervalNanos || settled == rows) {
      draw(settled);
    }
  }

  private void draw(long settled) {
    shownNanos = System.nanoTime();
    int filled = (int) (WIDTH * settled / Math.max(1, rows));
    out.format(
        Locale.ROOT,
        "[%s%s] %,d of %,d rows, %,.0f a second%s",
        "#".repeat(filled),
        "-".repeat(WIDTH - filled),
        settled,
        rows,
        settled * 1e9 / Math.max(1, shownNanos - startNanos),
        terminal ? "  \r" : "\n");
    out.flush();
  }

  @Override
  public void close() {
    if (terminal) {
      out.println();
      out.flush();
    }
  }
}
