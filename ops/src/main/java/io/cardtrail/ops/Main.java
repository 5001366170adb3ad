package io.cardtrail.ops;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import com.datastax.oss.driver.api.core.DriverException;
import io.cardtrail.ops.audit.AuditCommand;
import io.cardtrail.ops.bench.BenchCommand;
import io.cardtrail.ops.cluster.DownCommand;
import io.cardtrail.ops.cluster.FaultCommand;
import io.cardtrail.ops.cluster.NodetoolCommand;
import io.cardtrail.ops.cluster.StatusCommand;
import io.cardtrail.ops.cluster.UpCommand;
import io.cardtrail.ops.drill.DrillCommand;
import io.cardtrail.ops.export.ExportCommand;
import io.cardtrail.ops.importer.ImportCommand;
import io.cardtrail.ops.load.LoadCommand;
import io.cardtrail.ops.repair.RepairCommand;
import io.cardtrail.ops.shell.CqlCommand;
import io.cardtrail.schema.DriverErrors;
import io.cardtrail.schema.SchemaMismatch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The {@code cardtrail} command. */
@Command(
    name = "cardtrail",
    description = "Runs and operates Cardtrail, a store of card transactions.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    subcommands = {
      UpCommand.class,
      DownCommand.class,
      StatusCommand.class,
      FaultCommand.class,
      NodetoolCommand.class,
      ServeCommand.class,
      MigrateCommand.class,
      ImportCommand.class,
      ExportCommand.class,
      CqlCommand.class,
      AuditCommand.class,
      RepairCommand.class,
      LoadCommand.class,
      DrillCommand.class,
      BenchCommand.class,
    })
public final class Main {
  private static final boolean DEBUG = System.getenv("CARDTRAIL_DEBUG") != null;

  private Main() {}

  public static void main(String[] args) {
    // Libraries would log to standard output, which belongs to the command's answer.
    ((Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME))
        .setLevel(DEBUG ? Level.INFO : Level.OFF);
    System.exit(commandLine().execute(args));
  }

  /** The whole command, with its handling of failures. */
  public static CommandLine commandLine() {
    CommandLine command =
        new CommandLine(new Main())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false)
            .setParameterExceptionHandler((mistake, args) -> reportUsage(mistake))
            .setExecutionExceptionHandler(Main::reportFailure);
    Objects.requireNonNull(command.getSubcommands().get("nodetool")).setStopAtPositional(true);
    return command;
  }

  private static int reportUsage(ParameterException mistake) {
    CommandLine command = mistake.getCommandLine();
    command.getErr().println("cardtrail: " + mistake.getMessage());
    if (command.getSubcommands().isEmpty()) {
      command.getErr().println("See `" + command.getCommandSpec().qualifiedName() + " --help`.");
    } else {
      command.usage(command.getErr());
    }
    return CommandLine.ExitCode.USAGE;
  }

  private static int reportFailure(Exception failure, CommandLine command, ParseResult parsed)
      throws Exception {
    if (DEBUG) {
      throw failure;
    }
    command.getErr().println("cardtrail: " + describe(failure));
    return CommandLine.ExitCode.SOFTWARE;
  }

  private static String describe(Throwable failure) {
    if (failure instanceof CommandFailure || failure instanceof SchemaMismatch) {
      return String.valueOf(failure.getMessage());
    }
    if (failure instanceof DriverException driver) {
      return DriverErrors.explain(driver);
    }
    if (failure instanceof UncheckedIOException unchecked) {
      return String.valueOf(unchecked.getCause());
    }
    return failure instanceof IOException
        ? failure.toString()
        : failure + " (set CARDTRAIL_DEBUG=1 for the stack trace)";
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"cardtrail " + Objects.requireNonNullElse(version, "(unpackaged)")};
    }
  }
}
