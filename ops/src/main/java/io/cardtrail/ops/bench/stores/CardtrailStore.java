package io.cardtrail.ops.bench.stores;

import com.fasterxml.jackson.databind.JsonNode;
import io.cardtrail.ops.bench.load.Client;
import io.cardtrail.ops.bench.load.Request;
import io.cardtrail.ops.bench.workloads.Ability;
import io.cardtrail.ops.bench.workloads.Requests;
import io.cardtrail.service.app.CardtrailService;
import java.io.Closeable;
import java.io.IOException;
import java.util.EnumSet;
import java.util.Set;

/** The service as it ships, on the benchmark's keyspace. */
public final class CardtrailStore implements Store {
  public static final String NAME = "cardtrail";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Set<Ability> abilities() {
    return EnumSet.allOf(Ability.class);
  }

  @Override
  public Class<?> application() {
    return CardtrailService.class;
  }

  @Override
  public Closeable start(Site site) {
    return () -> {};
  }

  /** A front that is not yet serving from its own datacenter has a backlog too. */
  @Override
  public boolean hasBacklog(Client front) throws IOException {
    JsonNode status = Requests.parse(front.fetch(Request.get("/v1/status")));
    return status.requiredAt("/queue/unreplicated").asLong() > 0
        || !status.required("mode").asText().equals("local");
  }

  @Override
  public boolean hasHotTier() {
    return true;
  }
}
