package io.cardtrail.ops.cluster;

import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code cardtrail fault}. */
@Command(
    name = "fault",
    description = "Breaks and mends the local cluster.",
    synopsisSubcommandLabel = "FAULT")
public final class FaultCommand {
  @Mixin private ClusterDirectory directory;
  @Spec private CommandSpec spec;

  static final class Targets {
    @Parameters(
        arity = "1..*",
        paramLabel = "TARGET",
        description = "A datacenter's nodes (dc1), one node (dc1-2) or a service (dc1-service).")
    private String[] names;

    @Override
    public String toString() {
      return String.join(", ", names);
    }
  }

  @Command(description = "Kills the target with SIGKILL.")
  void kill(@Mixin Targets targets) {
    directory.running().kill(targets.names);
    say("Killed " + targets + ".");
  }

  @Command(description = "Shuts the target down in good order, with SIGTERM.")
  void stop(@Mixin Targets targets) {
    directory.running().stop(targets.names);
    say("Stopped " + targets + ".");
  }

  @Command(description = "Suspends the target with SIGSTOP. Its connections stay open.")
  void freeze(@Mixin Targets targets) {
    directory.running().freeze(targets.names);
    say("Froze " + targets + ".");
  }

  @Command(description = "Resumes a frozen target.")
  void thaw(@Mixin Targets targets) {
    directory.running().thaw(targets.names);
    say("Thawed " + targets + ".");
  }

  @Command(description = "Starts the target again, and returns when it is ready.")
  void start(@Mixin Targets targets) {
    directory.running().start(targets.names);
    say("Started " + targets + ".");
  }

  @Command(description = "Cuts the link between the datacenters.")
  void partition() {
    directory.running().partition();
    say("The link is cut.");
  }

  @Command(description = "Ends a partition or a delay.")
  void heal() {
    directory.running().heal();
    say("The link is healthy.");
  }

  @Command(description = "Slows the link between the datacenters.")
  void delay(@Parameters(paramLabel = "MS", description = "Milliseconds each way.") int millis) {
    directory.running().delay(Duration.ofMillis(millis));
    say("The link takes " + millis + " ms each way.");
  }

  private void say(String line) {
    spec.commandLine().getOut().println(line);
  }
}
