package io.cardtrail.ops.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cardtrail.ops.cluster.Member.Service;
import io.cardtrail.service.app.ConfigurationFile;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a local cluster does before any node starts. */
class LocalClusterTest {
  private static final Shape SHAPE = new Shape(1, 19100);

  @TempDir Path dir;

  @Test
  void keysArePrivateAndKept() throws IOException {
    String key = LocalCluster.create(dir, SHAPE).apiKey().reveal();
    assertThat(LocalCluster.create(dir, SHAPE).apiKey().reveal()).isEqualTo(key).hasSize(48);
    assertThat(Files.getPosixFilePermissions(dir))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    assertThat(Files.getPosixFilePermissions(dir.resolve("secrets/api-key")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void aRelativeFolderIsMadeAbsoluteSinceMembersRunInTheirOwn() {
    LocalCluster cluster = LocalCluster.create(Path.of("").toAbsolutePath().relativize(dir), SHAPE);
    assertThat(cluster.dir()).isAbsolute();
    assertThat(cluster.link().file()).isAbsolute();
  }

  @Test
  void aFolderWithOtherFilesIsRefused() throws IOException {
    Files.writeString(dir.resolve("notes.txt"), "mine");
    assertThatThrownBy(() -> LocalCluster.create(dir, SHAPE))
        .hasMessageContaining("holds other files");
    assertThat(dir.toFile().list()).containsExactly("notes.txt");
  }

  @Test
  void theShapeCanChangeOnlyUntilANodeHasRun() throws IOException {
    LocalCluster.create(dir, new Shape(3, 19100));
    LocalCluster cluster = LocalCluster.create(dir, SHAPE);
    assertThat(LocalCluster.open(dir).shape()).isEqualTo(SHAPE);

    Files.createDirectories(cluster.dirOf(SHAPE.node("dc1-1")));
    assertThatThrownBy(() -> LocalCluster.create(dir, new Shape(3, 19100)))
        .hasMessageContaining("was made with --nodes 1 --base-port 19100");
  }

  @Test
  void aTakenPortIsNamedAndNothingStarts() throws IOException {
    LocalCluster cluster = LocalCluster.create(dir, SHAPE);
    try (ServerSocket taken = new ServerSocket(19100, 1, Member.LOOPBACK)) {
      assertThatThrownBy(() -> cluster.up(step -> {}))
          .hasMessageContainingAll("port " + taken.getLocalPort() + " is taken", "--base-port");
    }
    assertThat(cluster.isRunning()).isFalse();
    assertThat(cluster.dirOf(SHAPE.node("dc1-1"))).doesNotExist();
  }

  @Test
  void theShippedConfigurationLoadsAndSendsRemoteCqlOverTheLink() {
    LocalCluster cluster = LocalCluster.create(dir, SHAPE);
    Path file = dir.resolve("service.yaml");
    for (Service service : SHAPE.services()) {
      Yaml.write(file, cluster.serviceConfig(service, dir, Role.SERVICE));
      var cassandra = ConfigurationFile.read(file).cassandra();
      var remote = SHAPE.nodesOf(SHAPE.other(service.datacenter())).get(0);

      assertThat(cassandra.datacenter(service.datacenter()).addresses()).isEmpty();
      assertThat(cassandra.datacenter(remote.datacenter()).addresses())
          .isEqualTo(Map.of(Member.address(remote.cqlPort()), Member.address(remote.linkPort())));
      assertThat(file).content().doesNotContain(cassandra.password().reveal());
    }
  }
}
