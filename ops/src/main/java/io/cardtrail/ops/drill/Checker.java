package io.cardtrail.ops.drill;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.cardtrail.ops.drill.Finding.Kind;
import io.cardtrail.ops.drill.History.Read;
import io.cardtrail.ops.drill.History.Write;
import io.cardtrail.service.domain.Mode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Holds a finished history, and what is stored after it, against the promises. */
final class Checker {
  private final History history;
  private final Map<String, List<Write>> writesByKey;
  private final Map<String, List<Write>> writesByCard;
  private final Set<Payment> sent;
  private final Set<String> contested = new HashSet<>();

  Checker(History history) {
    this.history = history;
    writesByKey = history.writes.stream().collect(groupingBy(write -> write.payment().key()));
    writesByCard = history.writes.stream().collect(groupingBy(write -> write.payment().card()));
    sent = history.writes.stream().map(Write::payment).collect(toSet());
    writesByKey.forEach(
        (key, writes) -> {
          if (writes.stream().map(Write::payment).distinct().count() > 1) {
            contested.add(key);
          }
        });
  }

  /** How many transactions were acknowledged at least once. */
  long acknowledged() {
    return writesByKey.values().stream().filter(writes -> !accepted(writes).isEmpty()).count();
  }

  /** How many ids were acknowledged with more than one content. */
  long conflicts() {
    return writesByKey.values().stream().filter(writes -> accepted(writes).size() > 1).count();
  }

  /** What the clients saw go wrong while the load ran. */
  List<Finding> checkAnswers() {
    List<Finding> findings = new ArrayList<>();
    for (Exchange exchange : history.exchanges) {
      if (exchange.failed() && !history.excused(exchange)) {
        findings.add(new Finding(Kind.FAILED_REQUEST, describe(exchange), exchange.failure()));
      }
    }
    for (Read read : history.reads) {
      checkRows(read, findings);
      checkFreshness(read).ifPresent(findings::add);
    }
    for (String key : contested) {
      checkOneVersionPerInstance(key, findings);
    }
    return findings;
  }

  /** What is wrong with one place's final content. */
  List<Finding> checkHoldings(Holdings holdings) {
    List<Finding> findings = new ArrayList<>();
    String place = holdings.place();
    Map<String, List<Row>> rowsByKey =
        holdings.counted().stream().collect(groupingBy(row -> row.payment().key()));
    rowsByKey.forEach(
        (key, rows) -> {
          if (rows.size() > 1) {
            findings.add(new Finding(Kind.DUPLICATED, key, place + " counts " + rows));
          } else {
            checkWinner(rows.get(0), place).ifPresent(findings::add);
          }
        });
    Set<Payment> counted = holdings.counted().stream().map(Row::payment).collect(toSet());
    for (Write write : history.writes) {
      Payment payment = write.payment();
      boolean keptAsLoser =
          holdings.setAside().contains(payment) && rowsByKey.containsKey(payment.key());
      if (write.acknowledged() && !counted.contains(payment) && !keptAsLoser) {
        String evidence = place + " lacks " + payment + " of " + describe(write.exchange());
        findings.add(new Finding(Kind.LOST, payment.key(), evidence));
      }
    }
    return findings;
  }

  private Optional<Finding> checkWinner(Row row, String place) {
    String key = row.payment().key();
    if (!sent.contains(row.payment())) {
      return Optional.of(new Finding(Kind.ALTERED, key, place + " has the unsent " + row));
    }
    List<Write> writes = writesByKey.getOrDefault(key, List.of());
    if (writes.stream()
        .filter(write -> write.payment().equals(row.payment()))
        .allMatch(write -> write.status() == 422)) {
      return Optional.of(new Finding(Kind.ALTERED, key, place + " counts the refused " + row));
    }
    return writes.stream()
        .map(Write::recordedAt)
        .filter(Objects::nonNull)
        .filter(recordedAt -> recordedAt < row.recordedAt())
        .findAny()
        .map(at -> place + " counts " + row + ", but the id was first recorded at " + at)
        .map(evidence -> new Finding(Kind.ALTERED, key, evidence));
  }

  private void checkRows(Read read, List<Finding> findings) {
    Set<String> seen = new HashSet<>();
    for (Row row : read.rows()) {
      String key = row.payment().key();
      if (!sent.contains(row.payment())) {
        findings.add(new Finding(Kind.ALTERED, key, describe(read.exchange()) + " showed " + row));
      }
      // Both versions of a contested id may show until its conflict has settled.
      if (!seen.add(key) && !contested.contains(key)) {
        findings.add(
            new Finding(Kind.DUPLICATED, key, describe(read.exchange()) + " showed it twice"));
      }
    }
  }

  private Optional<Finding> checkFreshness(Read read) {
    Set<String> shown = read.rows().stream().map(row -> row.payment().id()).collect(toSet());
    return writesByCard.getOrDefault(read.card(), List.of()).stream()
        .filter(write -> read.id() == null || write.payment().id().equals(read.id()))
        .filter(write -> !shown.contains(write.payment().id()) && owes(read.exchange(), write))
        .findFirst()
        .map(write -> "missed " + write.payment().key() + " of " + describe(write.exchange()))
        .map(evidence -> new Finding(Kind.STALE_READ, describe(read.exchange()), evidence));
  }

  /** Whether the promises oblige this read to show this write. */
  private boolean owes(Exchange read, Write write) {
    Exchange written = write.exchange();
    if (!write.acknowledged() || written.endedNanos() >= read.sentNanos()) {
      return false;
    }
    if (written.region().equals(read.region())) {
      return true;
    }
    return write.stored()
        && (written.datacenter().equals(read.datacenter()) || claimsCaughtUpWith(read, written));
  }

  /** A returned datacenter that does not answer as catching-up claims to have what it missed. */
  private boolean claimsCaughtUpWith(Exchange read, Exchange written) {
    return !read.mode().equals(Mode.CATCHING_UP.text())
        && history.absences.stream()
            .anyMatch(
                absence ->
                    absence.datacenter().equals(read.datacenter())
                        && read.sentNanos() > absence.seenNanos()
                        && written.endedNanos() < absence.endedNanos());
  }

  private void checkOneVersionPerInstance(String key, List<Finding> findings) {
    writesByKey.getOrDefault(key, List.of()).stream()
        .filter(write -> write.status() == 201)
        .collect(groupingBy(write -> write.exchange().region()))
        .forEach(
            (region, created) -> {
              if (accepted(created).size() > 1) {
                findings.add(
                    new Finding(Kind.ALTERED, key, region + " answered 201 for two versions"));
              }
            });
  }

  private static Set<Payment> accepted(List<Write> writes) {
    return writes.stream().filter(Write::acknowledged).map(Write::payment).collect(toSet());
  }

  private static String describe(Exchange exchange) {
    return String.format(
        Locale.ROOT,
        "the %s sent to %s's service at %.6f s (%s after %d ms)",
        exchange.kind().name().toLowerCase(Locale.ROOT),
        exchange.region(),
        exchange.sentNanos() / 1e9,
        String.join(" ", "" + exchange.status(), exchange.mode(), exchange.datacenter()).strip(),
        (exchange.endedNanos() - exchange.sentNanos()) / 1_000_000);
  }
}
