package io.cardtrail.ops.cluster;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.cardtrail.ops.CommandFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;

/**
 * The state of the network between the two datacenters: one int in a mapped file, the delay in
 * milliseconds or negative when cut. {@link LinkProxy} and each node's LinkFilter obey it.
 */
final class Link {
  private static final Duration MAX_DELAY = Duration.ofMinutes(1);
  private static final VarHandle STATE =
      MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

  private final Path file;
  private final ByteBuffer state;

  Link(Path file) {
    this.file = file;
    try (FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE)) {
      this.state = channel.map(FileChannel.MapMode.READ_WRITE, 0, Integer.BYTES);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Path file() {
    return file;
  }

  void cut() {
    STATE.setVolatile(state, 0, -1);
  }

  /** Connects the datacenters, with this delay in each direction. */
  void connect(Duration delay) {
    if (delay.isNegative() || delay.compareTo(MAX_DELAY) > 0) {
      throw new CommandFailure("the delay must be from 0 to " + MAX_DELAY.toMillis() + " ms.");
    }
    STATE.setVolatile(state, 0, (int) delay.toMillis());
  }

  boolean isCut() {
    return (int) STATE.getVolatile(state, 0) < 0;
  }

  int delayMs() {
    return Math.max(0, (int) STATE.getVolatile(state, 0));
  }
}
