package io.cardtrail.service.failover;

import io.cardtrail.service.domain.DatacenterState;
import io.cardtrail.service.domain.Mode;
import io.cardtrail.service.store.Datacenter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who serves and why, for people.
 *
 * @param serving null when nobody can, and then the mode is {@code QUEUED}
 */
public record Standing(
    @Nullable String serving, Mode mode, @Nullable String held, List<Member> datacenters) {

  /** One datacenter, with the reason if it is not up. */
  public record Member(
      String name, DatacenterState state, Datacenter.Nodes nodes, @Nullable String reason) {}
}
