package io.cardtrail.ops.bench.stores;

import io.cardtrail.schema.Secret;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** How to reach a peer's server on loopback. It lies in files, where the front's JVM finds it. */
record Login(int port, Secret password) {
  /** Picks a port for this run. The password is drawn once. */
  static Login renew(Site site) throws IOException {
    Path password = site.directory().resolve("password");
    if (!Files.exists(password)) {
      Files.writeString(password, UUID.randomUUID().toString());
    }
    Files.writeString(site.directory().resolve("port"), Integer.toString(Program.freePort()));
    return read(site);
  }

  static Login read(Site site) throws IOException {
    return new Login(
        Integer.parseInt(Files.readString(site.directory().resolve("port"))),
        new Secret(Files.readString(site.directory().resolve("password"))));
  }
}
