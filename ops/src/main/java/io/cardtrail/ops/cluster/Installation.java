package io.cardtrail.ops.cluster;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.cardtrail.ops.CommandFailure;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds the configuration and libraries beside this code, in a checkout or an unpacked archive. */
public final class Installation {
  private Installation() {}

  /** The root of the checkout or archive. */
  public static Path home() {
    Path code;
    try {
      code =
          Path.of(Installation.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
    for (Path dir = code; dir != null; dir = dir.getParent()) {
      if (Files.exists(dir.resolve("datacenters/cassandra.yaml"))) {
        return dir;
      }
    }
    throw new CommandFailure("no datacenters/ folder lies above " + code + ".");
  }

  public static String java() {
    return jdkTool("java");
  }

  /** The JVM options of a service, to follow {@link #java}. */
  public static List<String> serviceOptions() {
    List<String> options = new ArrayList<>(List.of("@" + configuration("service.options")));
    options.addAll(optionsFrom("CARDTRAIL_SERVICE_OPTS"));
    return options;
  }

  /** The command that runs a service on this configuration file. */
  public static List<String> serviceCommand(Path config) {
    List<String> command = new ArrayList<>(List.of(java()));
    command.addAll(serviceOptions());
    command.addAll(List.of("-cp", classPath("service")));
    command.addAll(
        List.of("io.cardtrail.service.app.CardtrailService", "server", config.toString()));
    return command;
  }

  /** The command that runs a class of this program in another JVM. */
  static List<String> ownCommand(Class<?> main, List<String> arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(java(), "-XX:+UseSerialGC", "-cp", System.getProperty("java.class.path")));
    command.add(main.getName());
    command.addAll(arguments);
    return command;
  }

  static String jdkTool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  static Path configuration(String name) {
    return home().resolve("datacenters").resolve(name);
  }

  static List<String> optionsFrom(String variable) {
    return Splitter.on(CharMatcher.whitespace())
        .omitEmptyStrings()
        .splitToList(System.getenv().getOrDefault(variable, ""));
  }

  static String classPath(String module) {
    return String.join(File.pathSeparator, jars(module));
  }

  /** A module's jar and those of its libraries. */
  static List<String> jars(String module) {
    Path home = home();
    try {
      if (!Files.exists(home.resolve("pom.xml"))) {
        return jarsIn(home.resolve("lib").resolve(module));
      }
      Path target = home.resolve(module).resolve("target");
      List<String> jars = jarsIn(target);
      jars.removeIf(jar -> jar.endsWith("-tests.jar"));
      jars.addAll(
          Splitter.on(File.pathSeparator)
              .splitToList(Files.readString(target.resolve("classpath.txt"))));
      return jars;
    } catch (IOException e) {
      throw new CommandFailure("the module " + module + " is not built: run `mvn package`.", e);
    }
  }

  private static List<String> jarsIn(Path dir) throws IOException {
    List<String> jars = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(dir, "*.jar")) {
      files.forEach(file -> jars.add(file.toString()));
    }
    jars.sort(null);
    return jars;
  }
}
