package io.cardtrail.ops.cluster;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code cardtrail down}. */
@Command(name = "down", description = "Stops what `up` started. The data stays.")
public final class DownCommand implements Runnable {
  @Mixin private ClusterDirectory directory;
  @Spec private CommandSpec spec;

  @Override
  public void run() {
    Path dir = directory.path();
    PrintWriter out = spec.commandLine().getOut();
    if (LocalCluster.shapeIn(dir).isEmpty()) {
      out.println("There is no cluster in " + dir + ".");
      return;
    }
    LocalCluster cluster = LocalCluster.open(dir);
    Supervisor.of(dir).ifPresent(ProcessHandle::destroy);
    if (!Await.until(Duration.ofMinutes(3), () -> !cluster.isRunning())) {
      Supervisor.of(dir).ifPresent(ProcessHandle::destroyForcibly);
    }
    cluster.stopMembers();
    out.println("Stopped. The data is in " + cluster.dir() + ".");
  }
}
