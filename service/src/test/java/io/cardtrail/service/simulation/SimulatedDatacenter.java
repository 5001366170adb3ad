package io.cardtrail.service.simulation;

import io.cardtrail.service.simulation.Network.Call;
import io.cardtrail.service.simulation.Network.Site;
import io.cardtrail.service.store.Datacenter;
import io.cardtrail.service.store.Patience;
import io.cardtrail.service.store.Reach;
import io.cardtrail.service.store.Store;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/** The way from a client in {@code home} into {@code site}. */
record SimulatedDatacenter(Network network, Site home, Site site, Function<Call, Store> stores)
    implements Datacenter {

  @Override
  public String name() {
    return site.name;
  }

  @Override
  public Store store(Reach reach, Patience patience) {
    return stores.apply(new Call(home, site, reach));
  }

  @Override
  public CompletionStage<Optional<UUID>> probe() {
    return network.connects(home, site)
        ? CompletableFuture.completedFuture(Optional.ofNullable(site.marker))
        : new CompletableFuture<>();
  }

  @Override
  public Nodes nodes() {
    return new Nodes(1, network.connects(home, site) ? 1 : 0);
  }
}
