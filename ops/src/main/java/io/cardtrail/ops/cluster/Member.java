package io.cardtrail.ops.cluster;

/** One process of a local cluster. */
public sealed interface Member {
  String HOST = "127.0.0.1";

  String name();

  String datacenter();

  /**
   * A Cassandra node.
   *
   * @param linkPort its CQL port as the other datacenter's service reaches it, across the link
   */
  record Node(
      String name,
      String datacenter,
      long token,
      int cqlPort,
      int storagePort,
      int jmxPort,
      int linkPort)
      implements Member {}

  /** A datacenter's Cardtrail service. */
  record Service(String name, String datacenter, int port, int adminPort) implements Member {}

  static String address(int port) {
    return HOST + ":" + port;
  }
}
