package io.cardtrail.ops.cluster;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code cardtrail nodetool}. */
@Command(name = "nodetool", description = "Runs Cassandra's nodetool on a local node.")
public final class NodetoolCommand implements Callable<Integer> {
  @Mixin private ClusterDirectory directory;

  @Parameters(index = "0", paramLabel = "NODE", description = "Such as dc1-1.")
  private String node;

  @Parameters(
      index = "1..*",
      paramLabel = "ARGUMENT",
      description = "All that follows NODE goes to nodetool. Try `status` or `help`.")
  private List<String> arguments = new ArrayList<>();

  @Override
  public Integer call() throws InterruptedException {
    List<String> command = directory.running().nodetoolCommand(node, arguments);
    return Tool.start(new ProcessBuilder(command).inheritIO()).waitFor();
  }
}
