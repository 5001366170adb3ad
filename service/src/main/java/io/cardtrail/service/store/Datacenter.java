package io.cardtrail.service.store;

import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletionStage;

/** The way into one datacenter. No method blocks. */
public interface Datacenter {

  /** How many nodes a datacenter has, and how many of them are connected. */
  record Nodes(int all, int up) {}

  String name();

  /** Operations that this datacenter coordinates. */
  Store store(Reach reach, Patience patience);

  /** {@link Store#marker} without waiting for it. */
  CompletionStage<Optional<UUID>> probe();

  Nodes nodes();
}
