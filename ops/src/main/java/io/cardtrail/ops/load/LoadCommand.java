package io.cardtrail.ops.load;

import io.cardtrail.ops.ApiClient;
import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.Target;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code cardtrail load}. */
@Command(
    name = "load",
    description = {
      "Sends steady sample traffic, to watch in the console.",
      "Its transactions stay stored, on the cards load-0 to load-49."
    })
public final class LoadCommand implements Callable<Integer> {
  private static final int MAX_RATE = 5000;

  @Spec private CommandSpec spec;
  @Mixin private Target target;

  @Option(names = "--seconds", paramLabel = "N", description = "How long. Default: 60.")
  private int seconds = 60;

  @Option(
      names = "--rate",
      paramLabel = "N",
      description = "Requests a second over all regions, up to " + MAX_RATE + ". Default: 100.")
  private int rate = 100;

  @Override
  public Integer call() throws InterruptedException {
    if (seconds < 1) {
      throw new ParameterException(spec.commandLine(), "--seconds must be at least 1.");
    }
    if (rate < 1 || rate > MAX_RATE) {
      throw new ParameterException(
          spec.commandLine(), "--rate must be from 1 to " + MAX_RATE + ".");
    }
    List<ApiClient> regions =
        target
            .local()
            .map(cluster -> cluster.shape().datacenters().stream().map(cluster::api).toList())
            .orElseGet(() -> List.of(reachable(target.api())));
    PrintWriter out = spec.commandLine().getOut();
    out.println("Sending " + rate + " requests a second for " + seconds + " s. Watch them at");
    regions.forEach(region -> out.println("  " + region.url() + "/"));

    Tally tally = new SteadyLoad(regions).run(rate, seconds, out::println);
    out.println("Done: " + tally);
    if (tally.failed() > 0) {
      throw new CommandFailure(tally.describeFailures());
    }
    return 0;
  }

  /** A wrong address, key or certificate is said once, not counted as a failure of each request. */
  private static ApiClient reachable(ApiClient api) {
    api.getJson("/v1/status");
    return api;
  }
}
