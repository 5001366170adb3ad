package io.cardtrail.service.simulation;

import com.google.errorprone.annotations.FormatMethod;
import io.cardtrail.service.domain.Answer;
import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Conflict;
import io.cardtrail.service.domain.Mode;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.domain.Version;
import io.cardtrail.service.domain.Written;
import io.cardtrail.service.domain.Written.Outcome;
import io.cardtrail.service.simulation.Replica.Mutation;
import io.cardtrail.service.store.Reach;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Holds what clients were told against what they are shown later. */
final class Promises {
  /** A promise did not hold. */
  static final class Broken extends AssertionError {
    Broken(String message) {
      super(message);
    }
  }

  private record Ack(long at, Instance by, Written written) {
    Transaction transaction() {
      return written.stored().transaction();
    }
  }

  private final List<Ack> acks = new ArrayList<>();
  private final Map<CardId, Set<Transaction>> sent = new LinkedHashMap<>();
  private final Map<String, NavigableSet<Long>> awayAt = new HashMap<>();
  private final Map<String, Long> wipedAt = new HashMap<>();
  private final Map<CardId, Long> markedAt = new HashMap<>();
  private final Map<CardId, Set<String>> settledAloneIn = new HashMap<>();
  private long moment;

  /** A moment later than all that has happened. */
  long now() {
    return ++moment;
  }

  void sent(Transaction transaction) {
    sent.computeIfAbsent(transaction.key(), first -> new HashSet<>()).add(transaction);
  }

  void sawAway(Instance instance, String datacenter) {
    awayAt.computeIfAbsent(instance + datacenter, first -> new TreeSet<>()).add(now());
  }

  void wiped(String datacenter) {
    wipedAt.put(datacenter, now());
  }

  void applied(Mutation mutation) {
    if (mutation.column() instanceof SimulatedStore.Verdict verdict) {
      markedAt.put(verdict.key(), now());
    }
  }

  void written(Network.Call call, Mutation mutation) {
    if (mutation.column() instanceof SimulatedStore.Verdict verdict && call.reach() == Reach.ONE) {
      settledAloneIn
          .computeIfAbsent(verdict.key(), first -> new HashSet<>())
          .add(call.coordinator().name);
    }
  }

  void answered(Instance by, Written written) {
    Transaction transaction = written.stored().transaction();
    if (written.outcome() == Outcome.ID_REUSED) {
      require(
          isContested(transaction.key()), "%s refused %s, the only version", by, transaction.id());
      return;
    }
    if (written.outcome() == Outcome.CREATED) {
      require(
          acksOf(transaction.key())
              .noneMatch(ack -> ack.by() == by && ack.written().outcome() == Outcome.CREATED),
          "%s answered 201 twice for %s",
          by,
          transaction.id());
    }
    acks.add(new Ack(now(), by, written));
  }

  /**
   * Checks a read that began at {@code began}.
   *
   * @param asked which transactions the read was for
   */
  void shown(
      Instance by,
      long began,
      Answer<?> answer,
      Predicate<Transaction> asked,
      List<Recorded> rows) {
    Set<String> ids = new HashSet<>();
    for (Recorded row : rows) {
      Transaction shown = row.transaction();
      require(sent.getOrDefault(shown.key(), Set.of()).contains(shown), "nobody sent %s", shown);
      require(asked.test(shown), "%s was not asked for", shown.id());
      require(ids.add(shown.id()) || isContested(shown.key()), "%s shows twice", shown.id());
    }
    for (String id : owed(by, began, answer, asked)) {
      require(
          ids.contains(id),
          "%s hides %s, through %s as %s",
          by,
          id,
          answer.datacenter(),
          answer.mode());
    }
  }

  /** Checks a read that gave only the number of a card's transactions. */
  void counted(Instance by, long began, Answer<?> answer, String card, long count) {
    int least = owed(by, began, answer, row -> row.card().equals(card)).size();
    long most =
        sent.values().stream().flatMap(Set::stream).filter(row -> row.card().equals(card)).count();
    require(least <= count && count <= most, "%s counts %d, not %d to %d", by, count, least, most);
  }

  private Set<String> owed(
      Instance by, long began, Answer<?> answer, Predicate<Transaction> asked) {
    Set<String> ids = new HashSet<>();
    for (Ack ack : acks) {
      CardId key = ack.transaction().key();
      // A read is no snapshot: while a conflict is being settled, it can pass between the versions.
      boolean moving = markedAt.getOrDefault(key, 0L) > began;
      // Settled in the other datacenter alone, the version that counts lags as any of its rows may.
      boolean lagging =
          !Set.of(answer.datacenter()).containsAll(settledAloneIn.getOrDefault(key, Set.of()));
      if (ack.at() < began
          && mustShow(ack, by, began, answer)
          && !moving
          && !lagging
          && sent.get(key).stream().allMatch(asked)) {
        ids.add(key.id());
      }
    }
    return ids;
  }

  private boolean mustShow(Ack ack, Instance reader, long began, Answer<?> answer) {
    String through = ack.written().datacenter();
    boolean stored = through != null && ack.at() > wipedAt.getOrDefault(through, 0L);
    boolean sameDatacenter = stored && through.equals(answer.datacenter());
    boolean ownWrite = ack.by() == reader && !mayLackEvicted(reader, answer.mode());
    boolean caughtUp =
        stored
            && answer.mode() != Mode.CATCHING_UP
            && ack.at() < awayAt.get(reader + answer.datacenter()).lower(began);
    return sameDatacenter || ownWrite || caughtUp;
  }

  /** A full journal drops what one datacenter has, and the other then answers as catching up. */
  private static boolean mayLackEvicted(Instance instance, Mode mode) {
    return mode == Mode.CATCHING_UP && instance.journal.canFill();
  }

  /** Checks a card once every fault has ended and every journal is empty. */
  void settled(String card, List<Recorded> rows, List<Conflict> conflicts) {
    Map<CardId, List<Recorded>> versions = new HashMap<>();
    for (Recorded row : rows) {
      CardId key = row.transaction().key();
      require(versions.put(key, List.of(row)) == null, "%s counts twice", key.id());
    }
    for (Conflict conflict :
        conflicts.stream().filter(found -> found.card().equals(card)).toList()) {
      List<Recorded> all =
          Stream.concat(Stream.of(conflict.kept()), conflict.setAside().stream()).toList();
      List<Recorded> counted = versions.put(new CardId(card, conflict.id()), all);
      require(
          List.of(conflict.kept()).equals(counted),
          "%s is listed as kept, but %s counts",
          conflict.kept(),
          counted);
      require(isEarliest(conflict.kept(), all), "a later version of %s counts", conflict.id());
    }
    for (Ack ack : acks.stream().filter(any -> any.transaction().card().equals(card)).toList()) {
      Recorded told = ack.written().stored();
      List<Recorded> found =
          versions.getOrDefault(told.transaction().key(), List.of()).stream()
              .filter(row -> row.transaction().equals(told.transaction()))
              .toList();
      require(!found.isEmpty(), "%s is lost", told.transaction().id());
      require(
          found.get(0).recordedAt() <= told.recordedAt(),
          "the recordedAt of %s moved",
          told.transaction().id());
    }
  }

  private static boolean isEarliest(Recorded kept, Collection<Recorded> all) {
    return all.stream()
        .allMatch(row -> Version.PRECEDENCE.compare(kept.version(), row.version()) <= 0);
  }

  private boolean isContested(CardId key) {
    return sent.get(key).size() > 1;
  }

  private Stream<Ack> acksOf(CardId key) {
    return acks.stream().filter(ack -> ack.transaction().key().equals(key));
  }

  @FormatMethod
  static void require(boolean holds, String format, Object... values) {
    if (!holds) {
      throw new Broken(String.format(Locale.ROOT, format, values));
    }
  }
}
