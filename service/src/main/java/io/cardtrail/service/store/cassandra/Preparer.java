package io.cardtrail.service.store.cassandra;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;

/** Prepares statements, in which {@code $.} stands for the keyspace. */
record Preparer(CqlSession session, String keyspace) {

  PreparedStatement prepare(String cql) {
    return session.prepare(cql.replace("$.", keyspace + "."));
  }
}
