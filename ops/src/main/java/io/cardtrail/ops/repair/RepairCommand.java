package io.cardtrail.ops.repair;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.Target;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code cardtrail repair}. */
@Command(
    name = "repair",
    description =
        "Runs Cassandra's full repair, then records it so that a rebuilt or returning datacenter"
            + " may answer alone again. Every node must be up.")
public final class RepairCommand implements Runnable {
  private static final String DEFAULT_NODETOOL = "nodetool --host {host}";

  @Spec private CommandSpec spec;
  @Mixin private Target target;

  @Option(
      names = "--nodetool",
      paramLabel = "COMMAND",
      description =
          "How to run nodetool for a node, such as 'ssh {host} nodetool'. {host} and {port} are"
              + " its CQL address. Default with --config: '"
              + DEFAULT_NODETOOL
              + "'.")
  private @Nullable String template;

  @Override
  public void run() {
    Repair.Nodetool nodetool =
        target.local().filter(cluster -> template == null).map(Repair::on).orElse(this::external);
    Repair.run(target.adminCassandra(), nodetool, spec.commandLine().getOut()::println);
  }

  private void external(InetSocketAddress node, List<String> arguments) {
    String host = node.getAddress().getHostAddress();
    List<String> command = new ArrayList<>();
    for (String word :
        Splitter.on(CharMatcher.whitespace())
            .omitEmptyStrings()
            .split(template == null ? DEFAULT_NODETOOL : template)) {
      command.add(word.replace("{host}", host).replace("{port}", String.valueOf(node.getPort())));
    }
    command.addAll(arguments);
    try {
      Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
      process.getOutputStream().close();
      process.inputReader().transferTo(spec.commandLine().getOut());
      spec.commandLine().getOut().flush();
      int status = process.onExit().join().exitValue();
      if (status != 0) {
        throw new CommandFailure("nodetool for " + host + " failed with status " + status + ".");
      }
    } catch (IOException e) {
      throw new CommandFailure(e.getMessage() + ". Say how to run nodetool with --nodetool.", e);
    }
  }
}
