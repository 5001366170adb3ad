package io.cardtrail.ops.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import io.cardtrail.ops.CommandFailure;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The JVM of one member. All that is known of it lies in its folder, so any process can control it.
 * Its command line carries that folder: a reused process id is never mistaken for it.
 */
record Child(String name, Path dir) {
  private static final Duration EXIT_LIMIT = Duration.ofSeconds(60);
  private static final int LOG_TAIL_BYTES = 32 * 1024;
  private static final Pattern ROUTINE_LINE = Pattern.compile("^(\\S+ )?(INFO|WARN) ");

  void start(List<String> javaCommand) {
    List<String> command = new ArrayList<>(javaCommand);
    command.add(1, mark());
    command.addAll(command.indexOf("-cp"), Installation.optionsFrom("CARDTRAIL_CLUSTER_OPTS"));
    Disk.delete(frozenFile());
    Process process =
        Tool.start(
            Tool.shielded(command)
                .directory(dir.toFile())
                .redirectOutput(Redirect.appendTo(log().toFile())));
    Disk.write(pidFile(), Long.toString(process.pid()));
    // While the shell turns into the JVM, its command line cannot be read.
    Await.until(
        EXIT_LIMIT,
        () ->
            !process.isAlive()
                || (process.info().command().orElse("").endsWith("java") && isRunning()));
  }

  Optional<ProcessHandle> process() {
    return pidIn(pidFile())
        .flatMap(ProcessHandle::of)
        .filter(process -> process.info().commandLine().orElse("").contains(mark() + " "));
  }

  static Optional<Long> pidIn(Path file) {
    try {
      return Optional.ofNullable(Longs.tryParse(Files.readString(file)));
    } catch (IOException gone) {
      return Optional.empty();
    }
  }

  boolean isRunning() {
    return process().isPresent();
  }

  boolean isFrozen() {
    return Files.exists(frozenFile());
  }

  /** Whether it ended without being told to. */
  boolean hasDied() {
    Optional<Long> pid = pidIn(pidFile());
    return pid.isPresent() && !isRunning() && !Files.exists(endedFile(pid.get()));
  }

  /** Sends SIGKILL. */
  void kill() {
    expectEnd().ifPresent(ProcessHandle::destroyForcibly);
  }

  /** Sends SIGTERM. */
  void terminate() {
    if (isFrozen() && isRunning()) {
      thaw();
    }
    expectEnd().ifPresent(ProcessHandle::destroy);
  }

  /** Waits for the end, and forces it after a minute. */
  void awaitEnd() {
    if (!Await.until(EXIT_LIMIT, () -> !isRunning())) {
      kill();
      if (!Await.until(EXIT_LIMIT, () -> !isRunning())) {
        throw new CommandFailure(name + " does not end, even on SIGKILL.");
      }
    }
    Optional<Long> pid = pidIn(pidFile());
    Disk.delete(pidFile());
    Disk.delete(frozenFile());
    pid.map(this::endedFile).ifPresent(Disk::delete);
  }

  void freeze() {
    signal("STOP");
    Disk.write(frozenFile(), "");
  }

  void thaw() {
    signal("CONT");
    Disk.delete(frozenFile());
  }

  /** One sentence on a member that died, with the likeliest line of its log. */
  String obituary() {
    List<String> tail = logTail();
    Optional<String> reason =
        tail.stream()
            .filter(line -> line.startsWith("Exception") || line.startsWith("Error"))
            .reduce((earlier, later) -> later)
            .or(() -> tail.stream().reduce((earlier, later) -> later))
            .filter(ROUTINE_LINE.asPredicate().negate());
    return reason
        .map(line -> "%s died. The end of %s says: %s".formatted(name, log(), line))
        .orElse(
            "%s died with no error in %s, as after kill -9 or when memory runs out."
                .formatted(name, log()));
  }

  Path log() {
    return dir.resolve("output.log");
  }

  private List<String> logTail() {
    try (RandomAccessFile file = new RandomAccessFile(log().toFile(), "r")) {
      byte[] tail = new byte[(int) Math.min(file.length(), LOG_TAIL_BYTES)];
      file.seek(file.length() - tail.length);
      file.readFully(tail);
      return new String(tail, UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("\t"))
          .toList();
    } catch (IOException e) {
      return List.of();
    }
  }

  private Optional<ProcessHandle> expectEnd() {
    pidIn(pidFile()).ifPresent(pid -> Disk.write(endedFile(pid), ""));
    return process();
  }

  private void signal(String signal) {
    long pid = process().orElseThrow(() -> new CommandFailure(name + " is not running.")).pid();
    Tool.output("kill", List.of("sh", "-c", "kill -s " + signal + " " + pid));
  }

  private String mark() {
    return "-Dcardtrail.member=" + dir;
  }

  private Path pidFile() {
    return dir.resolve("pid");
  }

  private Path endedFile(long pid) {
    return dir.resolve("ending-" + pid);
  }

  private Path frozenFile() {
    return dir.resolve("frozen");
  }
}
