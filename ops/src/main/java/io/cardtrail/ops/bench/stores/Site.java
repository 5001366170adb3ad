package io.cardtrail.ops.bench.stores;

import io.cardtrail.schema.CassandraSettings;
import java.nio.file.Path;

/**
 * Where a store may keep its data.
 *
 * @param directory its own, kept between runs
 * @param cassandra the benchmark's keyspace, which has Cardtrail's schema
 */
public record Site(Path directory, CassandraSettings cassandra) {}
