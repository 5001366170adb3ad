package io.cardtrail.service.engine;

import com.codahale.metrics.MetricRegistry;
import io.cardtrail.service.failover.Failover;
import io.cardtrail.service.history.History;
import io.cardtrail.service.history.HotTier;
import io.cardtrail.service.history.Overlay;
import io.cardtrail.service.history.Packer;
import io.cardtrail.service.ingest.Drain;
import io.cardtrail.service.ingest.Identity;
import io.cardtrail.service.ingest.Intake;
import io.cardtrail.service.ingest.RollCall;
import io.cardtrail.service.ingest.Versions;
import io.cardtrail.service.journal.Journal;
import io.cardtrail.service.ledger.Ledger;
import io.cardtrail.service.ledger.Operations;
import io.cardtrail.service.store.Datacenter;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Supplier;

/**
 * One instance's logic, wired together. It starts no thread: whoever holds it steps the failover,
 * the roll call, the drain and the packer, on real time or in a simulation.
 */
public record Engine(
    Ledger ledger,
    Operations operations,
    Failover failover,
    RollCall rollCall,
    Drain drain,
    Packer packer) {

  /**
   * Wires an instance.
   *
   * @param newName names the instance if its journal is new; without {@code @} or {@code /}
   */
  public static Engine wire(
      String home,
      List<? extends Datacenter> datacenters,
      Journal journal,
      long hotTierBytes,
      Supplier<String> newName,
      MetricRegistry metrics,
      InstantSource clock) {
    Identity identity = new Identity(journal, clock, newName);
    Failover failover =
        new Failover(home, datacenters, journal.note(EngineOperations.HELD).orElse(null), clock);
    HotTier hot = new HotTier(hotTierBytes);
    Packer packer = new Packer(failover, hot, clock);
    Overlay overlay = new Overlay(journal);
    Versions versions = new Versions(journal, hot);
    Intake intake = new Intake(failover, journal, identity, hot, packer, clock);
    RollCall rollCall = new RollCall(home, failover, journal, identity, intake::isStill, clock);
    History history = new History(overlay, hot, packer, metrics, clock);
    metrics.registerGauge("cardtrail.hot.tier.bytes", hot::sizeBytes);
    metrics.registerGauge("cardtrail.packer.pending.cards", packer::pendingCards);
    return new Engine(
        new EngineLedger(failover, intake, history, versions, rollCall),
        new EngineOperations(
            identity.name(), home, failover, journal, intake, versions, rollCall, clock),
        failover,
        rollCall,
        new Drain(failover, journal, identity, hot, overlay, rollCall, clock),
        packer);
  }
}
