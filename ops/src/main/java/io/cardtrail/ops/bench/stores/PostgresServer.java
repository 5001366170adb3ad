package io.cardtrail.ops.bench.stores;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Creates and starts a PostgreSQL instance. PostgreSQL does not run as root, so root runs it as the
 * user {@code postgres}. That user cannot enter the cluster's folder, so the data then lies under
 * {@code /var/tmp}, with a link to it.
 */
final class PostgresServer {
  static final String USER = "postgres";
  private static final String HOME = "home";
  private static final Path DEBIAN_VERSIONS = Path.of("/usr/lib/postgresql");

  private final boolean root = new UnixSystem().getUid() == 0;
  private final Path directory;
  private final Path tools;

  PostgresServer(Path directory) throws IOException {
    this.directory = directory;
    tools = Executables.find("initdb", "postgresql", debianFolders()).toRealPath();
  }

  Program start(Login login, String configuration) throws IOException, InterruptedException {
    Path home = home();
    Path data = home.resolve("data");
    if (!Files.exists(data)) {
      Path password = give(Files.writeString(home.resolve("password"), login.password().reveal()));
      // The C locale compares ids by their bytes, as the API does, and fastest.
      run(
              home,
              "initdb",
              "-D",
              data.toString(),
              "--username=" + USER,
              "--pwfile=" + password,
              "--auth=scram-sha-256",
              "--locale=C",
              "--encoding=UTF8",
              "--no-sync")
          .awaitSuccess();
    }
    Files.writeString(data.resolve("postgresql.conf"), configuration);
    return run(home, "postgres", "-D", data.toString(), "-p", Integer.toString(login.port()));
  }

  /** Deletes the data that lies outside the folder. */
  static void erase(Path directory) throws IOException {
    Path home = directory.resolve(HOME);
    if (Files.isSymbolicLink(home) && Files.exists(home)) {
      MoreFiles.deleteRecursively(home.toRealPath(), RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private Path home() throws IOException {
    Path home = directory.resolve(HOME);
    if (!Files.exists(home)) {
      Files.deleteIfExists(home);
      if (root) {
        Path outside = Files.createTempDirectory(Path.of("/var/tmp"), "cardtrail-postgres-");
        Files.createSymbolicLink(home, give(outside));
      } else {
        Files.createDirectory(home);
      }
    }
    return home.toRealPath();
  }

  private Path give(Path path) throws IOException {
    return root
        ? Files.setOwner(
            path, path.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(USER))
        : path;
  }

  private Program run(Path home, String tool, String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    if (root) {
      command.addAll(List.of("setpriv", "--reuid=" + USER, "--regid=" + USER, "--init-groups"));
    }
    command.add(tools.resolveSibling(tool).toString());
    command.addAll(List.of(arguments));
    return new Program(
        tool,
        new ProcessBuilder(command).directory(home.toFile()),
        directory.resolve(tool + ".log"));
  }

  private static List<Path> debianFolders() throws IOException {
    if (!Files.isDirectory(DEBIAN_VERSIONS)) {
      return List.of();
    }
    try (Stream<Path> versions = Files.list(DEBIAN_VERSIONS)) {
      return versions
          .sorted(Comparator.reverseOrder())
          .map(version -> version.resolve("bin"))
          .toList();
    }
  }
}
