package io.cardtrail.service.simulation;

import io.cardtrail.service.simulation.Network.Site;
import io.cardtrail.service.store.Datacenter;
import io.cardtrail.service.store.StoreContract;
import java.util.Random;

class SimulatedStoreTest extends StoreContract {
  private final Network network = new Network(new Random(1));

  @Override
  protected Datacenter first() {
    return into(network.sites.get(0));
  }

  @Override
  protected Datacenter second() {
    return into(network.sites.get(1));
  }

  private Datacenter into(Site site) {
    return new SimulatedDatacenter(network, site, site, call -> new SimulatedStore(network, call));
  }
}
