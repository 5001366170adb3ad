package io.cardtrail.service.failover;

import io.cardtrail.service.domain.Mode;
import io.cardtrail.service.store.Reach;
import io.cardtrail.service.store.Store;
import java.util.UUID;

/**
 * One way to serve a request.
 *
 * @param datacenter the one that coordinates. It had {@code marker} when the route was chosen.
 * @param epoch changes whenever that datacenter may have missed or lost writes
 * @param generation changes whenever data may have moved by repair, which draws no new stamps
 * @param awaitsRepair some datacenter's data may yet move by repair
 */
public record Route(
    String datacenter,
    Reach reach,
    Mode mode,
    Store store,
    UUID marker,
    long epoch,
    long generation,
    boolean awaitsRepair) {}
