package io.cardtrail.ops.cluster;

import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** One process of a local cluster. */
public sealed interface Member {
  String HOST = "127.0.0.1";
  InetAddress LOOPBACK = InetAddresses.forString(HOST);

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

  static InetSocketAddress socketAddress(int port) {
    return new InetSocketAddress(LOOPBACK, port);
  }
}
