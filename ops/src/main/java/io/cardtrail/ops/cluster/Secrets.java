package io.cardtrail.ops.cluster;

import io.cardtrail.schema.Secret;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** A local cluster's keys and passwords, one to a file that only the user can read. */
record Secrets(Path dir) {
  static final String API_KEY = "api-key";
  static final String CARD_KEY = "card-key";
  static final String STORE_PASSWORD = "store-password";
  private static final SecureRandom RANDOM = new SecureRandom();

  /** Generates those that do not exist yet. */
  void generate() {
    List<String> names =
        Stream.concat(
                Stream.of(API_KEY, CARD_KEY, STORE_PASSWORD),
                Stream.of(Role.values()).map(Role::username))
            .toList();
    for (String name : names) {
      if (!Files.exists(dir.resolve(name))) {
        byte[] bytes = new byte[24];
        RANDOM.nextBytes(bytes);
        Disk.write(dir.resolve(name), HexFormat.of().formatHex(bytes));
      }
    }
    if (!Files.exists(apiKeysFile())) {
      Disk.write(apiKeysFile(), get(API_KEY).reveal() + " read,write,admin\n");
    }
  }

  Secret get(String name) {
    return new Secret(Disk.read(dir.resolve(name)).strip());
  }

  /** How a service's configuration refers to the secret without holding it. */
  String reference(String name) {
    return "${file:" + dir.resolve(name) + "}";
  }

  Path apiKeysFile() {
    return dir.resolve("api-keys");
  }
}
