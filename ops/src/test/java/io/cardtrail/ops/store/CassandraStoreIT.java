package io.cardtrail.ops.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.cardtrail.ops.cluster.LocalCluster;
import io.cardtrail.ops.cluster.Role;
import io.cardtrail.ops.cluster.TestCluster;
import io.cardtrail.schema.CassandraSettings;
import io.cardtrail.schema.Schema;
import io.cardtrail.service.store.Datacenter;
import io.cardtrail.service.store.StoreContract;
import io.cardtrail.service.store.cassandra.CassandraDatacenter;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.ExtendWith;

/** In a keyspace of its own, since the contract leaves rows that no index knows of. */
@ExtendWith(TestCluster.class)
class CassandraStoreIT extends StoreContract {
  private static final List<CassandraDatacenter> DATACENTERS = new ArrayList<>();

  @BeforeAll
  static void connect(LocalCluster cluster) {
    CassandraSettings settings = cluster.cassandra(Role.ADMIN).withKeyspace("store_contract");
    Schema.migrate(settings, step -> {});
    for (String name : settings.datacenterNames()) {
      CassandraDatacenter datacenter = new CassandraDatacenter(settings, name);
      DATACENTERS.add(datacenter);
      datacenter.connect();
      assertThat(datacenter.obstacle()).isEmpty();
    }
  }

  @AfterAll
  static void disconnect() {
    DATACENTERS.forEach(CassandraDatacenter::close);
  }

  @Override
  protected Datacenter first() {
    return DATACENTERS.get(0);
  }

  @Override
  protected Datacenter second() {
    return DATACENTERS.get(1);
  }
}
