package io.cardtrail.ops.export;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DriverException;
import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.Target;
import io.cardtrail.ops.importer.ExportFormat;
import io.cardtrail.ops.shell.DatacenterOption;
import io.cardtrail.schema.CassandraSettings;
import io.cardtrail.schema.DriverErrors;
import io.cardtrail.schema.Markers;
import io.cardtrail.schema.Schema;
import io.cardtrail.service.domain.FieldRules;
import io.cardtrail.service.domain.InvalidField;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code cardtrail export}. */
@Command(
    name = "export",
    description =
        "Writes transactions as JSON Lines or CSV: one card oldest first, or all cards in no"
            + " order. It reads a quorum of both datacenters, unless --dc names one."
            + " With --url it reads one card through the API.")
public final class ExportCommand implements Runnable {
  private enum Format {
    JSONL,
    CSV
  }

  @Spec private CommandSpec spec;
  @Mixin private Target target;
  @Mixin private CardOption card;
  @Mixin private DatacenterOption datacenter;

  @Option(names = "--from", paramLabel = "TIME", description = "Inclusive: RFC 3339 or a UTC date.")
  private @Nullable String from;

  @Option(names = "--to", paramLabel = "TIME", description = "Exclusive: RFC 3339 or a UTC date.")
  private @Nullable String to;

  @Option(names = "--format", paramLabel = "jsonl|csv", description = "Default: jsonl.")
  private @Nullable Format format;

  @Option(
      names = "--raw",
      description = "CSV with exact text, for a database. A spreadsheet could run its cells.")
  private boolean raw;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Default: standard output.")
  private @Nullable Path output;

  @Override
  public void run() {
    Selection selection = selection();
    ExportFormat chosen = exportFormat();
    if (spec.findOption("--url").getValue() != null) {
      if (selection.card() == null || datacenter.name() != null) {
        throw new CommandFailure("--url exports one --card, with no --dc. For more, use --config.");
      }
      write(new ServiceReader(target.api()), selection, chosen);
      return;
    }
    CassandraSettings settings = target.readOnlyCassandra();
    try (CqlSession session = datacenter.open(settings)) {
      Schema.check(session, settings);
      ConsistencyLevel consistency = consistency(session, settings);
      write(new RecordReader(session, settings.keyspace(), consistency), selection, chosen);
    }
  }

  private void write(Source source, Selection selection, ExportFormat chosen) {
    try {
      Output.write(
          output,
          stream -> {
            ExportFormat.RowWriter rows = chosen.open(stream);
            source.copy(selection, rows);
            rows.flush();
          });
    } catch (IOException e) {
      throw new CommandFailure("cannot write the export: " + e.getMessage(), e);
    } catch (DriverException e) {
      throw new CommandFailure("the export is incomplete. " + DriverErrors.explain(e), e);
    }
  }

  /** Refuses before the first row, and names the way out. */
  private ConsistencyLevel consistency(CqlSession session, CassandraSettings settings) {
    String alone = datacenter.name();
    if (alone != null) {
      if (Markers.read(session, settings, alone).isEmpty()) {
        throw new CommandFailure(
            alone + " has lost its data. Export from the other, or run `cardtrail repair`.");
      }
      return ConsistencyLevel.LOCAL_QUORUM;
    }
    for (String name : settings.datacenterNames()) {
      try {
        Markers.read(session, settings, name);
      } catch (DriverException e) {
        throw new CommandFailure(
            name + " gives no quorum. --dc exports from the other alone, which may be behind.", e);
      }
    }
    return ConsistencyLevel.EACH_QUORUM;
  }

  private ExportFormat exportFormat() {
    if (raw && format == Format.JSONL) {
      throw new CommandFailure("--raw is for CSV. JSON Lines is always exact.");
    }
    if (raw) {
      return ExportFormat.RAW_CSV;
    }
    return format == Format.CSV ? ExportFormat.CSV : ExportFormat.JSON_LINES;
  }

  private Selection selection() {
    long start = from == null ? 0 : time("--from", from);
    long end = to == null ? Selection.END_OF_TIME : time("--to", to);
    if (from != null && to != null && start > end) {
      throw new CommandFailure("--from must not be after --to.");
    }
    return new Selection(card.token(), Math.min(start, end), end);
  }

  private static long time(String option, String text) {
    try {
      return FieldRules.instant(option, text.contains(":") ? text : text + "T00:00:00Z");
    } catch (InvalidField e) {
      throw new CommandFailure(e.getMessage() + ", or a date like 2027-01-02.", e);
    }
  }
}
