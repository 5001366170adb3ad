package io.cardtrail.ops.bench.stores;

import io.cardtrail.ops.bench.load.Client;
import io.cardtrail.ops.bench.workloads.Ability;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * Something to measure. These methods run in the benchmark's process. To add one, see {@link Peer}.
 */
public interface Store {
  static List<Store> all() {
    return List.of(
        new CardtrailStore(), new TextbookStore(), new PostgresStore(), new RedisStore());
  }

  String name();

  Set<Ability> abilities();

  /** The Dropwizard application that answers for this store, in a JVM of its own. */
  Class<?> application();

  /** Starts the store's server or makes its tables. Closing the result stops what was started. */
  Closeable start(Site site) throws IOException, InterruptedException;

  /** Does what an administrator would after a bulk load. */
  default void afterLoading(Site site) throws IOException {}

  /** Deletes what the store keeps outside its folder and the keyspace. It is not running. */
  default void erase(Path directory) throws IOException {}

  /** Whether acknowledged writes still cause work, which must not fall into another's turn. */
  default boolean hasBacklog(Client front) throws IOException {
    return false;
  }

  /** Whether the front keeps answers in its memory, unless a workload turns that off. */
  default boolean hasHotTier() {
    return false;
  }
}
