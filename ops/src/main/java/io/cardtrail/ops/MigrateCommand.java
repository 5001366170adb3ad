package io.cardtrail.ops;

import io.cardtrail.schema.Schema;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "migrate",
    description = "Creates or updates the schema. Safe to run twice, or from two places at once.")
final class MigrateCommand implements Runnable {
  @Mixin private Target target;
  @Spec private CommandSpec spec;

  @Override
  public void run() {
    Schema.migrate(target.adminCassandra(), spec.commandLine().getOut()::println);
  }
}
