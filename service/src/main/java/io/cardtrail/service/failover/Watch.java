package io.cardtrail.service.failover;

import io.cardtrail.service.domain.DatacenterState;
import io.cardtrail.service.store.Datacenter;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one datacenter. Silence is counted in ticks and not by the clock, so that a
 * pause of this process blames nobody.
 *
 * @param marker null when it has lost its data, or has not answered yet
 * @param doubt why it may lack writes; null once there is evidence that it does not
 */
record Watch(
    Datacenter datacenter,
    int silentTicks,
    @Nullable UUID marker,
    long epoch,
    @Nullable String doubt,
    boolean owedRepair) {

  /** Requests step around a datacenter that has been silent this long. Its state stays. */
  static final int STALLED_TICKS = 6;

  static final int DOWN_TICKS = 60;

  private static final String UNASKED = "the instances have not yet confirmed what it missed";

  static Watch unknown(Datacenter datacenter) {
    return new Watch(datacenter, DOWN_TICKS, null, 0, UNASKED, false);
  }

  String name() {
    return datacenter.name();
  }

  boolean isReachable() {
    return silentTicks < DOWN_TICKS;
  }

  boolean isStalled() {
    return silentTicks >= STALLED_TICKS;
  }

  boolean hasItsData() {
    return isReachable() && marker != null;
  }

  boolean isUp() {
    return hasItsData() && doubt == null && !owedRepair;
  }

  DatacenterState state() {
    if (!isReachable()) {
      return DatacenterState.DOWN;
    }
    return isUp() ? DatacenterState.UP : DatacenterState.CATCHING_UP;
  }

  @Nullable String whyNotUp() {
    if (!isReachable()) {
      return "it gives no quorum";
    }
    if (marker == null) {
      return "it has lost its data; run cardtrail repair";
    }
    return owedRepair ? "a full journal dropped writes that it lacks; run cardtrail repair" : doubt;
  }

  Watch afterTick() {
    return new Watch(
        datacenter, Math.min(DOWN_TICKS, silentTicks + 1), marker, epoch, doubt, owedRepair);
  }

  Watch afterAnswer(@Nullable UUID found) {
    boolean unbroken = isReachable() && Objects.equals(marker, found);
    return unbroken
        ? new Watch(datacenter, 0, found, epoch, doubt, owedRepair)
        : new Watch(datacenter, 0, found, epoch + 1, UNASKED, owedRepair);
  }

  /** New evidence can lift a doubt or reword it. Only an absence raises one. */
  Watch withDoubt(@Nullable String remaining) {
    return doubt == null
        ? this
        : new Watch(datacenter, silentTicks, marker, epoch, remaining, owedRepair);
  }

  Watch withOwedRepair(boolean owed) {
    return new Watch(datacenter, silentTicks, marker, epoch, doubt, owed);
  }
}
