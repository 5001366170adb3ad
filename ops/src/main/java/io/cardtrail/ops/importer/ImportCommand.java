package io.cardtrail.ops.importer;

import io.cardtrail.ops.ApiClient;
import io.cardtrail.ops.Target;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code cardtrail import}. */
@Command(
    name = "import",
    description =
        "Loads transactions from a CSV or JSON Lines file. Running it twice adds nothing.",
    sortOptions = false)
public final class ImportCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "FILE", description = "CSV or JSON Lines, gzipped or not.")
  private Path file;

  @Option(names = "--dry-run", description = "Check every row and store none. Needs no service.")
  private boolean dryRun;

  @Mixin private ImportOptions options;
  @Mixin private Target target;

  @Override
  public Integer call() {
    PrintWriter progress = spec.commandLine().getErr();
    // A missing cluster or key is better told before a long file is read.
    ApiClient api = dryRun ? null : target.api();
    Importer importer = new Importer(file, options, spec.commandLine().getOut(), progress);
    Destination destination =
        api == null
            ? new DryRun(importer.keepsRecordedAt())
            : new BatchEndpoint(api, importer.keepsRecordedAt(), BatchEndpoint.PATIENCE, progress);
    return importer.run(destination).rejected() == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
  }
}
