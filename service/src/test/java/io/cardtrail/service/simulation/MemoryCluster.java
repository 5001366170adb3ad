package io.cardtrail.service.simulation;

import com.google.common.reflect.Reflection;
import io.cardtrail.service.store.Datacenter;
import io.cardtrail.service.store.Patience;
import io.cardtrail.service.store.Reach;
import io.cardtrail.service.store.Store;
import io.cardtrail.service.store.StoreFailure;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Two datacenters in memory that replicate at once. Unlike the simulation that it is made of, it is
 * safe for many threads and runs on real time.
 */
public final class MemoryCluster {
  private final Network network = new Network(new Random(1));
  private final Set<String> down = ConcurrentHashMap.newKeySet();
  private final Set<String> stalledCards = ConcurrentHashMap.newKeySet();
  private final Set<String> rejectedCards = ConcurrentHashMap.newKeySet();

  public List<Datacenter> datacenters() {
    return network.sites.stream().<Datacenter>map(Entrance::new).toList();
  }

  /** The names of the datacenters that give no answer. */
  public Set<String> down() {
    return down;
  }

  /** Calls that name one of these cards wait, for as long as their caller is patient. */
  public Set<String> stalledCards() {
    return stalledCards;
  }

  /** Rows of these cards are refused for good. */
  public Set<String> rejectedCards() {
    return rejectedCards;
  }

  private final class Entrance implements Datacenter {
    private final Network.Site site;

    Entrance(Network.Site site) {
      this.site = site;
    }

    @Override
    public String name() {
      return site.name;
    }

    @Override
    public Store store(Reach reach, Patience patience) {
      Store store = new SimulatedStore(network, new Network.Call(site, site, reach));
      return Reflection.newProxy(
          Store.class,
          (proxy, method, arguments) -> {
            while (names(arguments, stalledCards)) {
              if (!patience.keepWaiting()) {
                throw new StoreFailure.Unavailable("stopped waiting");
              }
              Thread.sleep(5);
            }
            if (reach == Reach.EVERY ? !down.isEmpty() : down.contains(site.name)) {
              throw new StoreFailure.Unavailable("no quorum");
            }
            if (method.getName().equals("writeRows") && names(arguments, rejectedCards)) {
              throw new StoreFailure.Rejected("the row is too large");
            }
            synchronized (network) {
              try {
                return method.invoke(store, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              } finally {
                network.replicate(1);
              }
            }
          });
    }

    @Override
    public CompletionStage<Optional<UUID>> probe() {
      return down.contains(site.name)
          ? new CompletableFuture<>()
          : CompletableFuture.completedFuture(Optional.of(site.marker));
    }

    @Override
    public Nodes nodes() {
      return new Nodes(1, down.contains(site.name) ? 0 : 1);
    }
  }

  private static boolean names(Object[] arguments, Set<String> cards) {
    return cards.stream().anyMatch(card -> Arrays.toString(arguments).contains(card));
  }
}
