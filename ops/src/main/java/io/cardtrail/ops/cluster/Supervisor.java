package io.cardtrail.ops.cluster;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.cluster.Member.Node;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Makes this process the owner of a local cluster: it holds the folder's lock and carries the link.
 * The members end with it. Should it be killed, a waiting shell runs {@link #main} to see to that.
 */
public final class Supervisor implements AutoCloseable {
  private final LocalCluster cluster;
  private final FileChannel lock;
  private final LinkProxy proxy;
  private final Process undertaker;

  Supervisor(LocalCluster cluster) {
    this.cluster = cluster;
    this.lock = lock(cluster.dir());
    Disk.write(pidFile(cluster.dir()), Long.toString(ProcessHandle.current().pid()));
    this.proxy = new LinkProxy(cluster.link());
    List<String> command =
        Installation.ownCommand(Supervisor.class, List.of(cluster.dir().toString()));
    this.undertaker =
        Tool.start(Tool.shieldedUntilEndOfInput(command).redirectOutput(Redirect.DISCARD));
  }

  /** Stops the members of the cluster in the given folder, unless it has a new supervisor. */
  public static void main(String[] args) throws IOException {
    Path dir = Path.of(args[0]);
    try (FileChannel lock = lock(dir)) {
      LocalCluster.open(dir).stopMembers();
    }
  }

  /** The process that owns the cluster in this folder, if one does. */
  static Optional<ProcessHandle> of(Path dir) {
    // Our own lock is not probed: closing any channel to the file would release it.
    return Child.pidIn(pidFile(dir))
        .flatMap(ProcessHandle::of)
        .filter(process -> process.equals(ProcessHandle.current()) || isLocked(dir));
  }

  /** Checks that every port is free, and opens the link. */
  void listen() {
    cluster.shape().ports().forEach(this::requireFree);
    cluster.heal();
    try {
      for (Node node : cluster.shape().allNodes()) {
        proxy.forward(node.linkPort(), node.cqlPort());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    try (lock;
        proxy) {
      cluster.stopMembers();
      undertaker.destroyForcibly();
      Disk.delete(pidFile(cluster.dir()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void requireFree(int port) {
    try (ServerSocket probe = new ServerSocket()) {
      probe.bind(Member.socketAddress(port));
    } catch (IOException e) {
      throw new CommandFailure(
          "port %d is taken. Stop what uses it, or choose other ports with --base-port."
              .formatted(port),
          e);
    }
  }

  private static FileChannel lock(Path dir) {
    if (of(dir).isPresent()) {
      throw alreadyRunning(dir);
    }
    try {
      FileChannel channel = FileChannel.open(dir.resolve("lock"), CREATE, WRITE);
      // Another command may hold it for a moment, to see whether anything does.
      if (Await.until(Duration.ofSeconds(2), () -> tryLock(channel))) {
        Disk.delete(pidFile(dir));
        return channel;
      }
      channel.close();
      throw alreadyRunning(dir);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static CommandFailure alreadyRunning(Path dir) {
    return new CommandFailure(
        "the cluster in " + dir + " is already running. `cardtrail down` stops it.");
  }

  private static boolean isLocked(Path dir) {
    Path file = dir.resolve("lock");
    if (!Files.exists(file)) {
      return false;
    }
    try (FileChannel channel = FileChannel.open(file, WRITE)) {
      return !tryLock(channel);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean tryLock(FileChannel channel) {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException heldHere) {
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path pidFile(Path dir) {
    return dir.resolve("supervisor.pid");
  }
}
