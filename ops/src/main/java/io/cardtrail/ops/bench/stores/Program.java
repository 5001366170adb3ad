package io.cardtrail.ops.bench.stores;

import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.cluster.Await;
import io.cardtrail.ops.cluster.Installation;
import io.cardtrail.ops.cluster.Member;
import java.io.Closeable;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** A child process that does not outlive the benchmark, however the benchmark ends. */
public final class Program implements Closeable {
  private static final Duration START_LIMIT = Duration.ofMinutes(3);
  private static final long STOP_LIMIT_SECONDS = 60;

  /** The shell becomes the program. Its subshell sends SIGTERM when our end of the pipe closes. */
  private static final String TETHER =
      "exec 3<&0; (read -r line <&3; kill $$ 2>/dev/null) & exec \"$@\" 3<&- </dev/null";

  private final String name;
  private final Path log;
  private final Process process;

  public Program(String name, ProcessBuilder command, Path log) throws IOException {
    this.name = name;
    this.log = log;
    List<String> tethered = new ArrayList<>(List.of("sh", "-c", TETHER, "sh"));
    tethered.addAll(command.command());
    process =
        command.command(tethered).redirectErrorStream(true).redirectOutput(log.toFile()).start();
  }

  /** The command that runs a class of this program in another JVM. */
  public static ProcessBuilder java(List<String> options, Class<?> main, String... arguments) {
    List<String> command = new ArrayList<>(List.of(Installation.java()));
    command.addAll(options);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command);
  }

  public static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, Member.socketAddress(0).getAddress())) {
      return socket.getLocalPort();
    }
  }

  /** Waits for a server. One that fails to get ready is stopped. */
  public Program awaitReady(BooleanSupplier ready) throws IOException {
    if (!Await.until(START_LIMIT, () -> !process.isAlive() || ready.getAsBoolean())
        || !process.isAlive()) {
      close();
      throw failure("did not start");
    }
    return this;
  }

  /** Waits for the end of a tool. */
  public void awaitSuccess() throws IOException, InterruptedException {
    if (process.waitFor() != 0) {
      throw failure("failed");
    }
  }

  private CommandFailure failure(String what) throws IOException {
    String last =
        Files.readAllLines(log).stream()
            .filter(line -> !line.isBlank() && !line.startsWith("\t"))
            .reduce("nothing", (earlier, later) -> later);
    return new CommandFailure("%s %s. The end of %s says: %s".formatted(name, what, log, last));
  }

  /** Sends SIGTERM, and SIGKILL after a minute. */
  @Override
  public void close() {
    process.toHandle().destroy();
    boolean ended =
        process
            .onExit()
            .thenApply(gone -> true)
            .completeOnTimeout(false, STOP_LIMIT_SECONDS, TimeUnit.SECONDS)
            .join();
    if (!ended) {
      process.destroyForcibly().onExit().join();
    }
  }
}
