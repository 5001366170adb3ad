package io.cardtrail.ops.cluster;

import io.cardtrail.ops.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives a {@link LocalCluster} parameter the one 1+1 cluster of this test run. A test uses cards or
 * a keyspace of its own, and mends what it breaks. The logs stay in {@code target/test-cluster}.
 * With {@code -Dcardtrail.test.dir=DIR}, the tests use the cluster that already runs there.
 */
public final class TestCluster implements ParameterResolver {
  private static final int BASE_PORT = Integer.getInteger("cardtrail.test.basePort", 19000);

  /** What a command printed, and its exit status. */
  public record Result(int status, String out, String err) {}

  /** Runs {@code cardtrail COMMAND --dir DIR ARGUMENTS} in this JVM. */
  public static Result run(LocalCluster cluster, String command, String... arguments) {
    List<String> line = new ArrayList<>(List.of(command, "--dir", cluster.dir().toString()));
    line.addAll(List.of(arguments));
    return run(line.toArray(String[]::new));
  }

  /** Runs {@code cardtrail ARGUMENTS} in this JVM. */
  public static Result run(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.commandLine()
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(arguments);
    return new Result(status, out.toString(), err.toString());
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == LocalCluster.class;
  }

  @Override
  public LocalCluster resolveParameter(ParameterContext parameter, ExtensionContext context) {
    // JUnit closes what the root store holds when the run ends.
    return context
        .getRoot()
        .getStore(ExtensionContext.Namespace.GLOBAL)
        .getOrComputeIfAbsent(TestCluster.class, key -> start(), LocalCluster.class);
  }

  private static LocalCluster start() {
    String running = System.getProperty("cardtrail.test.dir");
    if (running != null) {
      return LocalCluster.open(Path.of(running));
    }
    Path dir = Path.of("target", "test-cluster");
    Disk.delete(dir);
    LocalCluster cluster = LocalCluster.create(dir, new Shape(1, BASE_PORT));
    cluster.up(System.out::println);
    return cluster;
  }
}
