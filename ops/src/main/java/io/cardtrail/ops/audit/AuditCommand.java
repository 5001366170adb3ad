package io.cardtrail.ops.audit;

import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.Target;
import io.cardtrail.ops.export.CardOption;
import io.cardtrail.ops.shell.Terminals;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code cardtrail audit}. */
@Command(
    name = "audit",
    description =
        "Checks that the record, the ids, the stamps and the blocks agree, in each datacenter and"
            + " between them. Safe beside live traffic. Exits 1 while a fault remains.")
public final class AuditCommand implements Callable<Integer> {
  private static final int MAX_GRACE_SECONDS = 3600;

  @Spec private CommandSpec spec;
  @Mixin private Target target;
  @Mixin private CardOption card;

  @Option(names = "--fix", description = "Rebuild what is derived from the record.")
  private boolean fix;

  @Option(
      names = "--grace",
      paramLabel = "SECONDS",
      description =
          "A difference is a fault once it has lasted this long. Default: ${DEFAULT-VALUE}.")
  private int graceSeconds = Audit.GRACE_SECONDS;

  @Override
  public Integer call() {
    if (graceSeconds < 0 || graceSeconds > MAX_GRACE_SECONDS) {
      throw new CommandFailure("--grace must be from 0 to " + MAX_GRACE_SECONDS + " seconds.");
    }
    Audit.Plan plan = new Audit.Plan(card.token(), fix, Duration.ofSeconds(graceSeconds));
    PrintWriter out = spec.commandLine().getOut();
    Audit.Outcome outcome =
        Audit.run(
            fix ? target.adminCassandra() : target.readOnlyCassandra(),
            plan,
            line -> {
              showProgress("");
              out.println(line);
            },
            this::showProgress);
    showProgress("");
    out.printf(
        "Audited %s of %s in both datacenters: %s%n",
        count(outcome.rows(), "row"), count(outcome.cards(), "card"), verdict(outcome));
    out.flush();
    return outcome.remaining() == 0 ? 0 : 1;
  }

  private String verdict(Audit.Outcome outcome) {
    if (outcome.fixed() + outcome.remaining() == 0) {
      return "no faults.";
    }
    return fix
        ? count(outcome.fixed(), "fault") + " fixed, " + outcome.remaining() + " left."
        : count(outcome.remaining(), "fault") + ". --fix rebuilds what is derived.";
  }

  /** Rewrites one line of a terminal, and keeps out of files and pipes. */
  private void showProgress(String text) {
    if (Terminals.isAttached()) {
      spec.commandLine().getErr().append("\r\033[K").append(text).flush();
    }
  }

  private static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }
}
