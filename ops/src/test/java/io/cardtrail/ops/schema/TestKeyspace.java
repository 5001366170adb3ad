package io.cardtrail.ops.schema;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.ResultSet;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import io.cardtrail.ops.cluster.LocalCluster;
import io.cardtrail.ops.cluster.Role;
import io.cardtrail.ops.cluster.Yaml;
import io.cardtrail.schema.CassandraSettings;
import io.cardtrail.schema.Schema;
import io.cardtrail.schema.Sessions;
import java.nio.file.Path;

/** An administrator's session on one keyspace of the test cluster, through the first datacenter. */
public record TestKeyspace(LocalCluster cluster, CassandraSettings settings, CqlSession session)
    implements AutoCloseable {

  /** The keyspace that the cluster's services use. */
  public static TestKeyspace served(LocalCluster cluster) {
    return open(cluster, cluster.cassandra(Role.ADMIN));
  }

  /** A keyspace that no service uses. Tests share it, because each migration takes seconds. */
  public static TestKeyspace scratch(LocalCluster cluster) {
    TestKeyspace keyspace = open(cluster, cluster.cassandra(Role.ADMIN).withKeyspace("scratch"));
    Schema.migrate(keyspace.session, keyspace.settings, line -> {});
    return keyspace;
  }

  static TestKeyspace open(LocalCluster cluster, CassandraSettings settings) {
    String first = settings.datacenterNames().get(0);
    return new TestKeyspace(
        cluster, settings, Sessions.open(settings, first, Sessions::forCommand));
  }

  /** Runs a statement on every replica. {@code $} stands for the keyspace. */
  public ResultSet run(String cql, Object... values) {
    return session.execute(
        SimpleStatement.newInstance(cql.replace("$", settings.keyspace()), values)
            .setConsistencyLevel(ConsistencyLevel.ALL));
  }

  /** Saves a service configuration that names this keyspace, for a command's {@code --config}. */
  public String configIn(Path directory) {
    var config = cluster.serviceConfig(cluster.shape().services().get(0), directory, Role.ADMIN);
    config.withObjectProperty("cassandra").put("keyspace", settings.keyspace());
    Path file = directory.resolve("service.yaml");
    Yaml.write(file, config);
    return file.toString();
  }

  @Override
  public void close() {
    session.close();
  }
}
