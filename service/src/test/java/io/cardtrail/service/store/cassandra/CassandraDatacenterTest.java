package io.cardtrail.service.store.cassandra;

import static org.assertj.core.api.Assertions.assertThat;

import io.cardtrail.schema.CassandraSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CassandraDatacenterTest {
  @Test
  void aRefusedConnectionIsToldInPlainWords() throws IOException {
    // Bound but not listening: the port is ours, and refuses.
    try (Socket deaf = new Socket()) {
      deaf.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      String address = "127.0.0.1:" + deaf.getLocalPort();
      CassandraSettings settings =
          new CassandraSettings(
              "cards", null, null, null, List.of(at("east", address), at("west", address)));

      try (CassandraDatacenter east = new CassandraDatacenter(settings, "east")) {
        east.connect();

        CassandraDatacenter.Obstacle obstacle = east.obstacle().orElseThrow();
        assertThat(obstacle.lasting()).isFalse();
        assertThat(obstacle.message())
            .startsWith("east gave no answer")
            .contains(address)
            .doesNotContain("Exception", "|control|");
      }
    }
  }

  private static CassandraSettings.Datacenter at(String name, String address) {
    return new CassandraSettings.Datacenter(name, 1, List.of(address), Map.of());
  }
}
