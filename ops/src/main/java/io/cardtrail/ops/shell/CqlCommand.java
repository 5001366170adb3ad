package io.cardtrail.ops.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import io.cardtrail.ops.Target;
import io.cardtrail.schema.CassandraSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code cardtrail cql}. */
@Command(
    name = "cql",
    description =
        "Opens a CQL shell, or runs the statements on standard input. On the local cluster its"
            + " role only reads.")
public final class CqlCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private Target target;
  @Mixin private DatacenterOption datacenter;

  @Option(
      names = {"-e", "--execute"},
      paramLabel = "STATEMENTS",
      description = "Run these and end. The first that fails ends the run.")
  private @Nullable String statements;

  @Override
  public Integer call() throws IOException {
    CassandraSettings settings = target.readOnlyCassandra();
    try (CqlSession session = datacenter.open(settings)) {
      try {
        session.execute("USE " + settings.keyspace());
      } catch (InvalidQueryException e) {
        spec.commandLine().getErr().println(e.getMessage() + ". `cardtrail migrate` creates it.");
      }
      if (statements == null && Terminals.isAttached()) {
        Prompt.converse(session, historyFile());
      } else {
        new Shell(session, spec.commandLine().getOut(), () -> true)
            .run(statements != null ? statements : new String(System.in.readAllBytes(), UTF_8));
      }
    }
    return 0;
  }

  private Path historyFile() {
    return target
        .local()
        .map(cluster -> cluster.dir().resolve("cql-history"))
        .orElseGet(() -> Path.of(System.getProperty("user.home"), ".cardtrail-cql-history"));
  }
}
