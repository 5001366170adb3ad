package io.cardtrail.ops.bench.stores;

import com.google.common.base.Splitter;
import io.cardtrail.ops.CommandFailure;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Finds the peers' servers. */
final class Executables {
  private Executables() {}

  /** Looks on the PATH, and then in the other folders. */
  static Path find(String name, String debianPackage, List<Path> otherFolders) {
    Stream<Path> path =
        Splitter.on(File.pathSeparator)
            .omitEmptyStrings()
            .splitToStream(System.getenv().getOrDefault("PATH", ""))
            .map(Path::of);
    return Stream.concat(path, otherFolders.stream())
        .map(folder -> folder.resolve(name))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(
            () ->
                new CommandFailure(
                    "%s is not installed. Run `sudo apt-get install %s`, or leave its store out with --stores."
                        .formatted(name, debianPackage)));
  }
}
