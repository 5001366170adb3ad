package io.cardtrail.ops.audit;

import io.cardtrail.service.domain.Version;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The faults of one card in one datacenter. Of each kind on each day only the oldest case is kept:
 * that bounds memory, and writes in flight cannot hide older damage.
 */
final class Findings {
  private record Place(Fault fault, int day) {}

  private record Case(long since, Finding finding) {}

  private final String datacenter;
  private final String card;
  private final Map<Place, Case> oldest = new LinkedHashMap<>();

  Findings(String datacenter, String card) {
    this.datacenter = datacenter;
    this.card = card;
  }

  void ofId(Fault fault, String id, Version version) {
    add(fault, version.day(), "id " + id, version.recordedAt());
  }

  void ofStamp(Fault fault, int day, long stamp) {
    add(fault, day, "stamp " + stamp, stamp);
  }

  void ofDay(Fault fault, int day) {
    add(fault, day, "all day", 0);
  }

  private void add(Fault fault, int day, String subject, long since) {
    oldest.merge(
        new Place(fault, day),
        new Case(since, new Finding(fault, datacenter, card, day, subject)),
        (kept, next) -> next.since() < kept.since() ? next : kept);
  }

  List<Finding> list() {
    return oldest.values().stream().map(Case::finding).toList();
  }
}
