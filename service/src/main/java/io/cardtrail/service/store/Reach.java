package io.cardtrail.service.store;

/** How many datacenters must give a quorum. There is nothing lower. */
public enum Reach {
  /** {@code LOCAL_QUORUM} in the datacenter that is asked. */
  ONE,
  /** {@code EACH_QUORUM}. */
  EVERY
}
