package io.cardtrail.service.ledger;

import io.cardtrail.service.domain.DatacenterState;
import io.cardtrail.service.domain.FailoverEvent;
import io.cardtrail.service.domain.Mode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One instance's view of itself and of the datacenters.
 *
 * @param serving null when no datacenter can answer, and then the mode is {@code QUEUED}
 * @param held the datacenter that an operator chose, if any
 * @param events the latest ones, oldest first
 */
public record Status(
    String instance,
    String datacenter,
    @Nullable String serving,
    Mode mode,
    @Nullable String held,
    boolean draining,
    List<Datacenter> datacenters,
    long peerLagMs,
    Queue queue,
    List<FailoverEvent> events) {

  /**
   * One datacenter.
   *
   * @param reason why it is not up, and what would mend that; null when it is up
   */
  public record Datacenter(
      String name, DatacenterState state, int nodes, int nodesUp, @Nullable String reason) {}

  /**
   * The journal.
   *
   * @param depth writes that no datacenter has yet
   * @param oldestSeconds the age of the oldest of those
   * @param unreplicated writes not yet known to be in every datacenter, those of depth included
   * @param full whether writes are being refused for lack of room
   * @param drained whether a drain has finished, so that the disk holds nothing of value
   */
  public record Queue(
      long depth,
      long oldestSeconds,
      long deadLetters,
      long unreplicated,
      long bytes,
      boolean full,
      boolean drained) {}
}
