package io.cardtrail.service.store.cassandra;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import io.cardtrail.service.store.StoreFailure;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only a write that is itself at fault may become a dead letter. */
class CqlTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "Batch too large",
        "Guardrail column_value_size violated: size 900, this exceeds the failure threshold"
      })
  void valuesThatAreTooLargeAreRejected(String message) {
    assertThat(Cql.failure(new InvalidQueryException(null, message)))
        .isInstanceOf(StoreFailure.Rejected.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "table card_days does not exist",
        "Guardrail replica_disk_usage violated: disk usage exceeds failure threshold",
        "Guardrail write_consistency_levels violated: [EACH_QUORUM] are not allowed"
      })
  void aClustersOwnTroubleIsWaitedOut(String message) {
    assertThat(Cql.failure(new InvalidQueryException(null, message)))
        .isInstanceOf(StoreFailure.Unavailable.class);
  }
}
