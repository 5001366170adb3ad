package io.cardtrail.ops.bench.stores;

import io.cardtrail.service.app.CardtrailService;
import io.cardtrail.service.app.ServiceConfiguration;
import io.cardtrail.service.http.Front;
import io.dropwizard.core.setup.Environment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** The service's own server and HTTP front, with a peer's ledger behind them. */
public final class PeerService extends CardtrailService {
  private static final String STORE = "cardtrail.bench.store";
  private static final String DIRECTORY = "cardtrail.bench.directory";

  public static void main(String[] args) throws Exception {
    new PeerService().run(args);
  }

  /** The JVM options that tell a front which store it serves. */
  public static List<String> options(Store store, Site site) {
    return List.of("-D" + STORE + "=" + store.name(), "-D" + DIRECTORY + "=" + site.directory());
  }

  @Override
  public void run(ServiceConfiguration configuration, Environment environment) {
    Peer peer =
        (Peer)
            Store.all().stream()
                .filter(store -> store.name().equals(System.getProperty(STORE)))
                .findAny()
                .orElseThrow();
    Site site = new Site(Path.of(System.getProperty(DIRECTORY)), configuration.cassandra());
    try {
      Front.install(
          environment, configuration.front(), peer.connect(site, configuration.datacenter()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
