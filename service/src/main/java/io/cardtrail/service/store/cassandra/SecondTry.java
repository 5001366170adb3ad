package io.cardtrail.service.store.cassandra;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DriverExecutionProfile;
import com.datastax.oss.driver.api.core.context.DriverContext;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.session.Request;
import com.datastax.oss.driver.api.core.specex.SpeculativeExecutionPolicy;
import org.jspecify.annotations.Nullable;

/**
 * Says when an unanswered statement also goes to a second node. The delay follows the probes' round
 * trip. A fixed one would send everything twice to a datacenter that is far away or overloaded,
 * just when it carries both regions.
 */
public final class SecondTry implements SpeculativeExecutionPolicy {
  private static final long QUICK_MILLIS = 60;
  private static final long SLOW_MILLIS = 1000;
  private static final long NEVER = -1;

  /** Falls at once and rises slowly, so the probes that meet one slow node do not count. */
  private volatile long roundTripMillis;

  /** The driver calls this constructor by reflection. */
  public SecondTry(DriverContext context, String profile) {}

  static SecondTry of(CqlSession session) {
    return (SecondTry)
        session.getContext().getSpeculativeExecutionPolicy(DriverExecutionProfile.DEFAULT_NAME);
  }

  synchronized void noteProbe(long millis) {
    long before = roundTripMillis;
    roundTripMillis = Math.min(millis, before + before / 4 + 5);
  }

  @Override
  public long nextExecution(
      Node node, @Nullable CqlIdentifier keyspace, Request request, int runningExecutions) {
    if (runningExecutions > 1) {
      return NEVER;
    }
    boolean slow =
        Cql.BULK.equals(request.getExecutionProfileName())
            || (request instanceof Statement<?> statement
                && ConsistencyLevel.EACH_QUORUM.equals(statement.getConsistencyLevel()));
    return (slow ? SLOW_MILLIS : QUICK_MILLIS) + 2 * roundTripMillis;
  }

  @Override
  public void close() {}
}
