package io.cardtrail.node;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.cassandra.locator.InetAddressAndPort;
import org.apache.cassandra.net.Message;
import org.apache.cassandra.net.MessagingService;

/**
 * Drops or delays this node's messages to the other datacenter, as the link file says: one
 * big-endian int, the delay in milliseconds or negative when cut. The file is mapped, so a change
 * applies at once and a healthy link costs nothing.
 */
final class LinkFilter {
  private final ByteBuffer state;
  private final Set<Integer> remotePorts;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final ThreadLocal<Boolean> releasing = ThreadLocal.withInitial(() -> false);

  LinkFilter(Path file, String remotePorts) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      this.state = channel.map(FileChannel.MapMode.READ_ONLY, 0, Integer.BYTES);
    }
    this.remotePorts =
        Pattern.compile(",")
            .splitAsStream(remotePorts)
            .map(Integer::valueOf)
            .collect(Collectors.toSet());
  }

  void install() {
    MessagingService.instance().outboundSink.add(this::passesNow);
  }

  private boolean passesNow(Message<?> message, InetAddressAndPort to) {
    int delayMs = state.getInt(0);
    if (delayMs == 0 || !remotePorts.contains(to.getPort())) {
      return true;
    }
    if (delayMs < 0) {
      return false;
    }
    if (releasing.get()) {
      return true;
    }
    var unused = timer.schedule(() -> release(message, to), delayMs, MILLISECONDS);
    return false;
  }

  private void release(Message<?> message, InetAddressAndPort to) {
    releasing.set(true);
    MessagingService.instance().send(message, to);
  }
}
