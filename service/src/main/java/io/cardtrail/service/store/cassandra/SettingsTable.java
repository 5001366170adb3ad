package io.cardtrail.service.store.cassandra;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import java.util.List;
import java.util.Objects;

/** {@code settings}. */
final class SettingsTable {
  private final PreparedStatement select;
  private final PreparedStatement propose;

  SettingsTable(Preparer cql) {
    select = cql.prepare("SELECT value FROM $.settings WHERE name = ?");
    propose = cql.prepare("INSERT INTO $.settings (name, value) VALUES (?, ?) IF NOT EXISTS");
  }

  String agreeOn(Cql cql, String name, String proposal) {
    List<Row> present = cql.run(cql.bind(select, name).build());
    if (!present.isEmpty()) {
      return Columns.text(present.get(0), 0);
    }
    boolean everywhere = cql.consistency().equals(ConsistencyLevel.EACH_QUORUM);
    Row outcome =
        cql.run(
                cql.bind(propose, name, proposal)
                    .setSerialConsistencyLevel(
                        everywhere ? ConsistencyLevel.SERIAL : ConsistencyLevel.LOCAL_SERIAL)
                    .setExecutionProfileName(Cql.BULK)
                    .build())
            .get(0);
    return outcome.getBoolean(0) ? proposal : Objects.requireNonNull(outcome.getString("value"));
  }
}
