package io.cardtrail.service.store.cassandra;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SecondTryTest {
  private static final SimpleStatement READ =
      SimpleStatement.newInstance("SELECT 1").setConsistencyLevel(ConsistencyLevel.LOCAL_QUORUM);

  private final SecondTry policy = new SecondTry(null, "default");

  @Test
  void oneSlowNodeOfThreeDoesNotPutItOff() {
    for (int probe = 0; probe < 300; probe++) {
      policy.noteProbe(probe % 3 == 0 ? delayOf(READ) : 1);
      assertThat(delayOf(READ)).isBetween(60L, 80L);
    }
  }

  @Test
  void itWaitsOutTheRoundTripToAFarDatacenterUntilThatIsNearAgain() {
    IntStream.range(0, 20).forEach(probe -> policy.noteProbe(200));
    assertThat(delayOf(READ)).isEqualTo(460);

    policy.noteProbe(0);
    assertThat(delayOf(READ)).isEqualTo(60);
  }

  @Test
  void bulkWorkAndWorkOnBothDatacentersGetASecond() {
    assertThat(delayOf(READ.setExecutionProfileName(Cql.BULK))).isEqualTo(1000);
    assertThat(delayOf(READ.setConsistencyLevel(ConsistencyLevel.EACH_QUORUM))).isEqualTo(1000);
  }

  @Test
  void thereIsNoThirdTry() {
    assertThat(policy.nextExecution(null, null, READ, 2)).isNegative();
  }

  private long delayOf(SimpleStatement statement) {
    return policy.nextExecution(null, null, statement, 1);
  }
}
