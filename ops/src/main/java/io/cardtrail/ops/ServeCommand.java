package io.cardtrail.ops;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/**
 * The help and usage of {@code serve}. The script runs the service itself, so that it has its own
 * class path and JVM options and is the process that gets the signals.
 */
@Command(
    name = "serve",
    description = {
      "Runs one service against your own Cassandra, until SIGTERM.",
      "datacenters/service.options has its JVM options, and CARDTRAIL_SERVICE_OPTS adds to them."
    })
final class ServeCommand implements Runnable {
  @Parameters(paramLabel = "CONFIG", description = "A file like datacenters/dc1/service.yaml.")
  private Path config;

  @Override
  public void run() {
    throw new CommandFailure("run it as `ops/cardtrail serve " + config + "`.");
  }
}
