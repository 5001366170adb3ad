package io.cardtrail.ops.export;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.jspecify.annotations.Nullable;

/**
 * Where an export goes. A failed one neither replaces an earlier file nor passes for a whole one.
 */
final class Output {
  @FunctionalInterface
  interface Content {
    void writeTo(OutputStream stream) throws IOException;
  }

  private Output() {}

  /** Without a file, writes to standard output. */
  static void write(@Nullable Path file, Content content) throws IOException {
    if (file == null) {
      // Not System.out, which would swallow a full disk or a closed pipe.
      fill(new FileOutputStream(FileDescriptor.out), content);
    } else if (Files.exists(file, NOFOLLOW_LINKS) && !Files.isRegularFile(file, NOFOLLOW_LINKS)) {
      fill(new FileOutputStream(file.toFile()), content);
    } else {
      replace(file.toAbsolutePath(), content);
    }
  }

  private static void replace(Path file, Content content) throws IOException {
    Path folder = requireNonNull(file.getParent());
    if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
      throw new IOException(folder + " is not a folder that you may write to.");
    }
    Path part = Files.createTempFile(folder, "export", ".part");
    part.toFile().deleteOnExit(); // For Ctrl-C.
    try {
      fill(Files.newOutputStream(part), content);
      Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(part);
    }
  }

  private static void fill(OutputStream stream, Content content) throws IOException {
    try (stream) {
      content.writeTo(stream);
    }
  }
}
