package io.cardtrail.ops.audit;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DriverException;
import com.google.common.collect.Iterators;
import com.google.common.io.Closer;
import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.audit.Replica.CardDay;
import io.cardtrail.ops.audit.Suspects.Check;
import io.cardtrail.schema.CassandraSettings;
import io.cardtrail.schema.DriverErrors;
import io.cardtrail.schema.Markers;
import io.cardtrail.schema.Schema;
import io.cardtrail.schema.Sessions;
import io.cardtrail.service.store.Reach;
import io.cardtrail.service.store.Store;
import io.cardtrail.service.store.StoreFailure;
import io.cardtrail.service.store.cassandra.CassandraDatacenter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds the record, the ids, the stamps and the blocks against each other, in both datacenters. */
public final class Audit {
  /** Long enough for a write in flight to have shown everywhere. */
  static final int GRACE_SECONDS = 10;

  /**
   * What to audit, and how.
   *
   * @param card null for every card
   * @param grace how long a write may take to show everywhere
   */
  record Plan(@Nullable String card, boolean fix, Duration grace) {}

  /** What an audit saw. Rows are counted once, not in each datacenter. */
  record Outcome(long cards, long rows, long fixed, long remaining) {}

  private record Examined(String card, long rows, List<Finding> findings) {}

  private static final int PARTITIONS_PER_QUERY = 16;
  private static final int CARDS_AT_A_TIME = 64;

  private final List<Replica> replicas;
  private final @Nullable Rebuilder rebuilder;
  private final Plan plan;
  private final Consumer<String> report;
  private final Suspects suspects;
  private long cards;
  private long rows;
  private long fixed;
  private long remaining;

  private Audit(
      List<Replica> replicas, @Nullable Rebuilder rebuilder, Plan plan, Consumer<String> report) {
    this.replicas = replicas;
    this.rebuilder = rebuilder;
    this.plan = plan;
    this.report = report;
    this.suspects = new Suspects(plan.grace(), this::confirm);
  }

  /** Gives {@code report} a line for each fault. */
  static Outcome run(
      CassandraSettings settings, Plan plan, Consumer<String> report, Consumer<String> progress) {
    return connectAndRun(settings, plan, report, audit -> audit.auditAll(progress));
  }

  /**
   * Settles and lists the conflicts that no service will: those whose versions left their journals
   * on either side of a cut link, and met only in a repair. Returns how many faults their cards
   * still have.
   */
  public static long settleConflicts(CassandraSettings settings, Consumer<String> report) {
    Plan plan = new Plan(null, true, Duration.ofSeconds(GRACE_SECONDS));
    return connectAndRun(settings, plan, report, Audit::auditCardsWithUnlistedConflicts)
        .remaining();
  }

  private static Outcome connectAndRun(
      CassandraSettings settings, Plan plan, Consumer<String> report, Consumer<Audit> work) {
    try (Closer closer = Closer.create()) {
      List<Replica> replicas = new ArrayList<>();
      for (String name : settings.datacenterNames()) {
        CqlSession session = Sessions.open(settings, name, Sessions::forCommand);
        closer.register(session::close);
        Schema.check(session, settings);
        if (Markers.read(session, settings, name).isEmpty()) {
          throw new CommandFailure(name + " has lost its data. Run `cardtrail repair` first.");
        }
        replicas.add(new Replica(name, session, settings.keyspace()));
      }
      Rebuilder rebuilder = plan.fix() ? new Rebuilder(replicas, store(settings, closer)) : null;
      Audit audit = new Audit(replicas, rebuilder, plan, report);
      work.accept(audit);
      audit.suspects.judgeAll();
      return new Outcome(audit.cards, audit.rows, audit.fixed, audit.remaining);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (DriverException e) {
      throw unfinished(DriverErrors.explain(e), e);
    } catch (StoreFailure e) {
      throw unfinished(String.valueOf(e.getMessage()), e);
    }
  }

  private static Store store(CassandraSettings settings, Closer closer) {
    CassandraDatacenter first =
        new CassandraDatacenter(settings, settings.datacenterNames().get(0));
    closer.register(first::close);
    first.connect();
    first
        .obstacle()
        .ifPresent(
            obstacle -> {
              throw new CommandFailure(obstacle.message());
            });
    return first.store(Reach.EVERY, () -> true);
  }

  private static CommandFailure unfinished(String reason, Exception cause) {
    return new CommandFailure(
        "the audit did not finish; it needs a quorum of both datacenters. " + reason, cause);
  }

  private void auditAll(Consumer<String> progress) {
    String only = plan.card();
    if (only != null) {
      auditCards(List.of(only));
    } else {
      eachRange("the record's days", this::findUnstampedDays, progress);
      // A day that is rebuilt now makes its card known to the second pass.
      suspects.judgeAll();
      eachRange("cards", this::auditCardsOf, progress);
    }
  }

  private void auditCardsWithUnlistedConflicts() {
    for (int range = 0; range < TokenScan.RANGES; range++) {
      Iterators.partition(
              replicas.get(0).cardsWithUnlistedConflicts(range).iterator(), CARDS_AT_A_TIME)
          .forEachRemaining(this::auditCards);
    }
  }

  private static void eachRange(String what, Consumer<Integer> scan, Consumer<String> progress) {
    for (int range = 0; range < TokenScan.RANGES; range++) {
      progress.accept(
          "Checking %s, token range %d of %d".formatted(what, range + 1, TokenScan.RANGES));
      scan.accept(range);
    }
  }

  /** Starts from the record, so it finds days that nothing derived knows of. */
  private void findUnstampedDays(int range) {
    for (Replica replica : replicas) {
      String record = replica.keyspace() + ".transactions_by_card_day";
      Iterator<CardDay> partitions =
          TokenScan.keys(replica.session(), record, "card, day", range).map(CardDay::of).iterator();
      Iterators.partition(partitions, PARTITIONS_PER_QUERY)
          .forEachRemaining(
              some -> replica.unstamped(some).forEach(day -> suspectUnstamped(replica, day)));
    }
  }

  private void suspectUnstamped(Replica replica, CardDay partition) {
    Findings findings = new Findings(replica.name(), partition.card());
    findings.ofDay(Fault.STAMP_MISSING, partition.day());
    List<Finding> found = findings.list();
    suspects.add(
        new Check(
            partition.card(),
            () -> replica.unstamped(List.of(partition)).isEmpty() ? List.of() : found,
            false),
        found);
  }

  private void auditCardsOf(int range) {
    List<String> tables =
        Stream.of("transaction_ids", "card_days", "card_heads")
            .map(table -> replicas.get(0).keyspace() + "." + table)
            .toList();
    Iterator<String> found =
        TokenScan.cards(replicas.stream().map(Replica::session).toList(), tables, range);
    Iterators.partition(found, CARDS_AT_A_TIME).forEachRemaining(this::auditCards);
  }

  private void auditCards(List<String> some) {
    for (Examined card : some.parallelStream().map(this::examine).toList()) {
      cards += card.rows() > 0 ? 1 : 0;
      rows += card.rows();
      String name = card.card();
      suspects.add(new Check(name, () -> examine(name).findings(), false), card.findings());
    }
  }

  private Examined examine(String card) {
    CardCopy one = new CardCopy(replicas.get(0), card);
    CardCopy other = new CardCopy(replicas.get(1), card);
    SortedSet<Integer> days = new TreeSet<>(one.days());
    days.addAll(other.days());
    one.checkRecord(days);
    other.checkRecord(days);
    one.checkAgainst(other);
    other.checkAgainst(one);
    List<Finding> findings =
        Stream.concat(one.findings().stream(), other.findings().stream())
            // The first pass of a whole audit has reported these.
            .filter(finding -> plan.card() != null || finding.fault() != Fault.STAMP_MISSING)
            .toList();
    return new Examined(card, Math.max(one.rowCount(), other.rowCount()), findings);
  }

  private void confirm(Check check, List<Finding> findings) {
    if (rebuilder == null) {
      findings.forEach(finding -> report.accept(finding.toString()));
      remaining += findings.size();
      return;
    }
    rebuilder.rebuild(check.card(), findings);
    Set<Finding> after = new HashSet<>(check.look().get());
    for (Finding finding : findings) {
      if (after.remove(finding)) {
        remaining++;
        report.accept("NOT FIXED " + finding);
      } else {
        fixed++;
        report.accept("fixed " + finding);
      }
    }
    // One fault can hide another, which gets its second look too.
    if (!after.isEmpty() && !check.afterFix()) {
      suspects.enqueue(
          new Check(
              check.card(),
              () -> check.look().get().stream().filter(after::contains).toList(),
              true),
          List.copyOf(after));
    }
  }
}
