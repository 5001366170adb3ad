package io.cardtrail.service.failover;

import io.cardtrail.service.domain.Mode;
import io.cardtrail.service.store.Reach;
import io.cardtrail.service.store.Stamps;
import io.cardtrail.service.store.Store;
import java.util.UUID;

/**
 * One way to serve a request.
 *
 * @param datacenter the one that coordinates. It had {@code marker} when the route was chosen.
 * @param epoch changes whenever that datacenter may have missed or lost writes
 * @param generation changes whenever data may have moved by repair, which draws no new stamps
 * @param awaitsRepair some datacenter's data may yet move by repair
 * @param alone another datacenter does not answer, so little or nothing arrives from it
 */
public record Route(
    String datacenter,
    Reach reach,
    Mode mode,
    Store store,
    UUID marker,
    long epoch,
    long generation,
    boolean awaitsRepair,
    boolean alone) {

  /**
   * Whether a read here sees all the rows of these stamps. A stamp can replicate before its row.
   */
  public boolean seesRowsOf(Stamps stamps) {
    return reach == Reach.EVERY || stamps.nameOnly(datacenter);
  }

  /** Whether no answer has to come from the other region. */
  public boolean isLocal() {
    return mode == Mode.LOCAL && reach == Reach.ONE;
  }
}
