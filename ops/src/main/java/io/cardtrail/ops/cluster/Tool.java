package io.cardtrail.ops.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cardtrail.ops.CommandFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Starts other programs. */
final class Tool {
  private Tool() {}

  static Process start(ProcessBuilder builder) {
    try {
      return builder.start();
    } catch (IOException e) {
      throw new CommandFailure(String.valueOf(e.getMessage()), e);
    }
  }

  /** Runs a program to its end and returns what it printed, or fails with that. */
  static String output(String name, List<String> command) {
    Process process = start(new ProcessBuilder(command).redirectErrorStream(true));
    try {
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.onExit().join().exitValue() != 0) {
        throw new CommandFailure(name + " failed: " + output.strip());
      }
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A command that Ctrl-C and a closed terminal do not reach. It keeps its process id. */
  static ProcessBuilder shielded(List<String> command) {
    return afterShell("", command);
  }

  /** As {@link #shielded}, held back until its standard input closes. */
  static ProcessBuilder shieldedUntilEndOfInput(List<String> command) {
    return afterShell("read -r line;", command);
  }

  private static ProcessBuilder afterShell(String step, List<String> command) {
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-c", "trap '' INT HUP; " + step + " exec \"$@\"", "sh");
    builder.command().addAll(command);
    return builder.redirectErrorStream(true);
  }
}
