package io.cardtrail.ops.importer;

import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.importer.Destination.Outcome;
import io.cardtrail.ops.importer.Destination.Verdict;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One import. The file is read once to settle what its columns and spellings mean, and again to
 * convert and send it, so whatever is ambiguous stops it before anything is written.
 */
final class Importer {
  private static final long MAX_WAITING_BYTES = 128L << 20;

  /** How many rows the file had, and what became of them. */
  record Result(long rows, long stored, long alreadyStored, long queued, long rejected) {}

  private final Path file;
  private final ImportOptions options;
  private final PrintWriter out;
  private final PrintWriter progress;
  private final Table table;
  private final Mapping mapping;
  private final Conventions conventions;
  private final List<String> notes = new ArrayList<>();
  private final Totals totals = new Totals();
  private long rowsRead;

  /** Reads and checks the file, and prints the mapping that it chose. */
  Importer(Path file, ImportOptions options, PrintWriter out, PrintWriter progress) {
    this.file = file;
    this.options = options;
    this.out = out;
    this.progress = progress;
    table = Table.open(new InputFile(file, options.encoding), MappingOptions.columnNames(options));
    mapping = MappingChooser.choose(table, options, notes::add);
    out.println(
        "Reading "
            + file
            + ": "
            + table.describe()
            + (mapping.export() == null ? "" : ", a Cardtrail export"));
    mapping.describe().forEach(out::println);
    out.flush();
    try (ProgressBar bar = new ProgressBar(progress)) {
      conventions = Survey.of(table, mapping, options, notes::add, bar::showChecked);
    }
  }

  boolean keepsRecordedAt() {
    return mapping.has(Field.RECORDED_AT);
  }

  /** Sends the rows and prints the summary. */
  Result run(Destination destination) {
    try (Rejects rejects = new Rejects(file, options.rejects, table.columns())) {
      try {
        send(destination, rejects);
      } catch (CommandFailure e) {
        throw totals.settled() == 0 ? e : stoppedMidway(e, rejects);
      }
      totals.describe(destination instanceof DryRun).forEach(out::println);
      notes.forEach(out::println);
      if (totals.count(Verdict.REJECTED) > 0) {
        out.println(rejected(rejects));
        rejects.firstReasons().forEach(reason -> out.println("  " + reason));
      }
      out.flush();
    }
    return new Result(
        conventions.rows(),
        totals.count(Verdict.STORED),
        totals.count(Verdict.ALREADY_STORED),
        totals.count(Verdict.QUEUED),
        totals.count(Verdict.REJECTED));
  }

  private void send(Destination destination, Rejects rejects) {
    try (StableIds ids = new StableIds(conventions.rows());
        ProgressBar bar = new ProgressBar(progress);
        Pipeline pipeline = new Pipeline(destination, outcomes -> settle(outcomes, rejects, bar))) {
      RowConverter converter = new RowConverter(mapping, conventions, options, ids);
      long budgetBytes = Math.min(MAX_WAITING_BYTES, Runtime.getRuntime().maxMemory() / 3);
      Batcher batcher = new Batcher(budgetBytes, pipeline::send);
      table.scan(
          row -> {
            if (++rowsRead > conventions.rows()) {
              return false;
            }
            try {
              batcher.add(converter.convert(row));
            } catch (BadRow e) {
              totals.reject();
              rejects.add(row, e.reason());
            }
            return true;
          });
      if (rowsRead != conventions.rows()) {
        throw new CommandFailure(file + " changed while it was being read.");
      }
      batcher.finish();
      pipeline.finish();
    }
  }

  private void settle(List<Outcome> outcomes, Rejects rejects, ProgressBar bar) {
    for (Outcome outcome : outcomes) {
      if (outcome.verdict() == Verdict.REJECTED) {
        totals.reject();
        rejects.add(outcome.item(), outcome.reason());
      } else {
        totals.accept(outcome.item(), outcome.verdict());
      }
    }
    bar.showSettled(totals.settled(), conventions.rows());
  }

  private CommandFailure stoppedMidway(CommandFailure cause, Rejects rejects) {
    return new CommandFailure(
        "%s Stopped after %d of %s. Importing the file again adds only what is missing.%s"
            .formatted(
                cause.getMessage(),
                totals.settled(),
                Totals.plural(conventions.rows(), "row"),
                totals.count(Verdict.REJECTED) > 0 ? " " + rejected(rejects) : ""),
        cause);
  }

  private String rejected(Rejects rejects) {
    return "Rejected "
        + Totals.plural(totals.count(Verdict.REJECTED), "row")
        + ": see "
        + rejects.path();
  }
}
