package io.cardtrail.service.journal;

import com.google.common.util.concurrent.Uninterruptibles;
import io.cardtrail.service.concurrent.Combiner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.Consumer;
import java.util.function.Function;

/** The journal's SQLite file: its format, its lock, one writer and a few readers. */
final class JournalFile implements AutoCloseable {
  private static final int FORMAT = 1;
  private static final int READERS = 4;
  private static final List<String> SCHEMA =
      List.of(
          """
          CREATE TABLE entries (
            sequence INTEGER PRIMARY KEY, fingerprint INTEGER NOT NULL, json BLOB NOT NULL,
            card TEXT NOT NULL, id TEXT NOT NULL, occurred_at INTEGER NOT NULL,
            accepted_at INTEGER NOT NULL, queued INTEGER NOT NULL)\
          """,
          "CREATE INDEX entries_by_id ON entries (card, id)",
          "CREATE INDEX queued_entries ON entries (sequence) WHERE queued = 1",
          """
          CREATE TABLE dead_letters (
            number INTEGER PRIMARY KEY AUTOINCREMENT, fingerprint INTEGER NOT NULL,
            json BLOB NOT NULL, reason TEXT NOT NULL, failed_at INTEGER NOT NULL)\
          """,
          "CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
          "PRAGMA user_version = " + FORMAT);

  private final Path file;
  private final FileChannel lock;
  private final List<Database> connections = new ArrayList<>();
  private final BlockingQueue<Database> readers = new ArrayBlockingQueue<>(READERS);
  private final Combiner<Consumer<Database>, Consumer<Database>>.Lane commits;

  JournalFile(Path directory) throws IOException {
    if (FileSystems.getDefault().supportedFileAttributeViews().contains("posix")) {
      Files.createDirectories(
          directory,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } else {
      Files.createDirectories(directory);
    }
    file = directory.resolve("journal.db");
    lock =
        FileChannel.open(
            directory.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    try {
      if (!tryLock(lock)) {
        throw new IOException("another instance is using it");
      }
      Database writer = new Database(file);
      connections.add(writer);
      prepareFormat(writer);
      commits =
          new Combiner<Consumer<Database>, Consumer<Database>>()
              .lane(
                  1,
                  Integer.MAX_VALUE,
                  changes -> {
                    writer.atomically(() -> changes.forEach(change -> change.accept(writer)));
                    return changes;
                  });
      for (int count = 0; count < READERS; count++) {
        Database reader = new Database(file);
        connections.add(reader);
        readers.add(reader);
      }
    } catch (IOException | UncheckedIOException e) {
      connections.forEach(Database::close);
      lock.close();
      throw new IOException(e.getMessage(), e);
    }
  }

  private static boolean tryLock(FileChannel channel) throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException heldInThisProcess) {
      return false;
    }
  }

  private static void prepareFormat(Database writer) throws IOException {
    int format = writer.query("PRAGMA user_version", row -> row.getInt(1)).get(0);
    if (format == 0) {
      writer.atomically(() -> SCHEMA.forEach(writer::update));
    } else if (format != FORMAT) {
      throw new IOException("a later release wrote it, in format " + format);
    }
  }

  /** The size that the file could reach before its disk is full. */
  long roomBytes() throws IOException {
    return Files.size(file) + Files.getFileStore(file).getUsableSpace();
  }

  /** Returns once the change is on disk. Concurrent changes share a transaction and its sync. */
  void write(Consumer<Database> work) {
    commits.run(List.of(work), Set.of());
  }

  <T> T read(Function<Database, T> work) {
    Database reader = Uninterruptibles.takeUninterruptibly(readers);
    try {
      return work.apply(reader);
    } finally {
      readers.add(reader);
    }
  }

  @Override
  public void close() {
    connections.forEach(Database::close);
    try {
      lock.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
