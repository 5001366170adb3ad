package io.cardtrail.ops.shell;

/** Tells a person at a terminal from a script. */
public final class Terminals {
  private Terminals() {}

  @SuppressWarnings("SystemConsoleNull") // Its replacement, isTerminal(), is not in Java 17.
  public static boolean isAttached() {
    return System.console() != null;
  }
}
