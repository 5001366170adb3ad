package io.cardtrail.ops.bench.load;

import io.cardtrail.schema.Secret;

/** A front that listens on loopback. */
public record Endpoint(int port, Secret apiKey) {
  public String url() {
    return "http://127.0.0.1:" + port;
  }
}
