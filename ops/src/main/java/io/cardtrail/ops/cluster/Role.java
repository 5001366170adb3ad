package io.cardtrail.ops.cluster;

import java.util.Locale;

/** The Cassandra logins of a local cluster. */
public enum Role {
  /** A superuser. */
  ADMIN,
  /** Reads and writes Cardtrail's keyspace, and reads the datacenters' markers. */
  SERVICE,
  /** Only reads. */
  READER;

  public String username() {
    return "cardtrail_" + name().toLowerCase(Locale.ROOT);
  }
}
