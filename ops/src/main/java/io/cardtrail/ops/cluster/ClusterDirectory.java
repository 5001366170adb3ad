package io.cardtrail.ops.cluster;

import io.cardtrail.ops.CommandFailure;
import java.nio.file.Path;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The option that finds the local cluster. */
public final class ClusterDirectory {
  @Option(
      names = "--dir",
      scope = ScopeType.INHERIT,
      paramLabel = "DIR",
      defaultValue = "${env:CARDTRAIL_DIR:-.cardtrail}",
      description = "The local cluster's folder. Default: CARDTRAIL_DIR, or .cardtrail.")
  private Path dir;

  public Path path() {
    return dir;
  }

  /** The cluster, which must be running. */
  public LocalCluster running() {
    LocalCluster cluster = LocalCluster.open(dir);
    if (!cluster.isRunning()) {
      throw new CommandFailure(
          "the cluster in " + dir + " is not running. `cardtrail up` starts it.");
    }
    return cluster;
  }
}
