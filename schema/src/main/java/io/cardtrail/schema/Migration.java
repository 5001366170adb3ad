package io.cardtrail.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;

/** One numbered {@code .cql} file. */
record Migration(String name, List<Change> changes) {
  /** In order. A class path cannot be listed, so a test holds this list against the folder. */
  static final List<Migration> ALL =
      Stream.of("001-transactions.cql").map(Migration::load).toList();

  private static Migration load(String name) {
    try (InputStream in = requireNonNull(Migration.class.getResourceAsStream(name), name)) {
      List<String> statements = CqlScript.parse(new String(in.readAllBytes(), UTF_8)).all();
      return new Migration(name, statements.stream().map(Change::parse).toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
