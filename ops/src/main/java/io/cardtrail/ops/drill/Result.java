package io.cardtrail.ops.drill;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.cardtrail.ops.drill.Finding.Kind;
import io.cardtrail.service.domain.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One drill's outcome, in the shape of the JSON report.
 *
 * @param finished whether the fault was healed and the stored rows were checked
 * @param failedRequests failures while a datacenter and the service were up
 * @param excusedRequests failures while they were not; they are left out of the latencies
 * @param failedOver the requests answered in failover mode, in whatever phase
 * @param problems why the drill failed: a step that did not finish, and the first broken promises
 */
record Result(
    String drill,
    boolean passed,
    boolean finished,
    long seed,
    long requests,
    long acknowledged,
    long conflicts,
    long lost,
    long duplicated,
    long altered,
    long staleReads,
    long failedRequests,
    long excusedRequests,
    double longestRequestMs,
    List<Latency> phases,
    Latency failedOver,
    List<String> problems,
    @JsonIgnore History history) {

  private static final int EXAMPLES_PER_KIND = 5;

  /** Judges a history. {@code unfinished} names the steps that could not be completed. */
  static Result of(
      String drill, long seed, History history, List<Holdings> holdings, List<String> unfinished) {
    Checker checker = new Checker(history);
    List<Finding> findings = new ArrayList<>(checker.checkAnswers());
    holdings.forEach(held -> findings.addAll(checker.checkHoldings(held)));
    List<String> problems = new ArrayList<>(unfinished);
    if (checker.acknowledged() == 0 || history.reads.isEmpty()) {
      problems.add("Nothing was proved: no write was acknowledged, or no read was answered.");
    }
    for (Kind kind : Kind.values()) {
      findings.stream()
          .filter(finding -> finding.kind() == kind)
          .limit(EXAMPLES_PER_KIND)
          .forEach(each -> problems.add(kind + " " + each.subject() + ": " + each.evidence()));
    }
    List<Exchange> timed = timed(history).toList();
    Map<Phase, List<Exchange>> byPhase =
        timed.stream()
            .collect(Collectors.groupingBy(history::phaseOf, TreeMap::new, Collectors.toList()));
    return new Result(
        drill,
        problems.isEmpty(),
        unfinished.isEmpty(),
        seed,
        history.exchanges.size(),
        checker.acknowledged(),
        checker.conflicts(),
        count(findings, Kind.LOST),
        count(findings, Kind.DUPLICATED),
        count(findings, Kind.ALTERED),
        count(findings, Kind.STALE_READ),
        count(findings, Kind.FAILED_REQUEST),
        history.exchanges.stream().filter(each -> each.failed() && history.excused(each)).count(),
        Latency.of("all", timed).maxMs(),
        byPhase.entrySet().stream()
            .map(phase -> Latency.of(phase.getKey().text(), phase.getValue()))
            .toList(),
        Latency.of(
            "failed over",
            timed.stream().filter(each -> each.mode().equals(Mode.FAILOVER.text())).toList()),
        problems,
        history);
  }

  /** The requests whose latency is reported. */
  static Stream<Exchange> timed(History history) {
    return history.exchanges.stream()
        .filter(each -> history.phaseOf(each) != Phase.WARM_UP)
        .filter(each -> !(each.failed() && history.excused(each)));
  }

  private static long count(List<Finding> findings, Kind kind) {
    return findings.stream()
        .filter(finding -> finding.kind() == kind)
        .map(Finding::subject)
        .distinct()
        .count();
  }
}
