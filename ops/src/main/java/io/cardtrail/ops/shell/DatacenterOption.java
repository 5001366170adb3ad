package io.cardtrail.ops.shell;

import com.datastax.oss.driver.api.core.CqlSession;
import io.cardtrail.ops.CommandFailure;
import io.cardtrail.schema.CassandraSettings;
import io.cardtrail.schema.Sessions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Chooses the datacenter that a command connects to. */
public final class DatacenterOption {
  @Option(names = "--dc", paramLabel = "NAME", description = "Ask this datacenter only.")
  private @Nullable String name;

  public @Nullable String name() {
    return name;
  }

  /** A session on the named datacenter, or else on the first that answers. */
  public CqlSession open(CassandraSettings settings) {
    if (name == null) {
      return Sessions.openAny(settings);
    }
    if (!settings.datacenterNames().contains(name)) {
      throw new CommandFailure(
          "--dc must be " + String.join(" or ", settings.datacenterNames()) + ".");
    }
    return Sessions.open(settings, name, Sessions::forCommand);
  }
}
