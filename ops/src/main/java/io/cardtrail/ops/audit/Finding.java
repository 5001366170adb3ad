package io.cardtrail.ops.audit;

import java.time.LocalDate;

/**
 * One fault on one day of a card, in one datacenter.
 *
 * @param subject the id or stamp at fault. It tells damage, which stays the same, from one write in
 *     flight after another.
 */
record Finding(Fault fault, String datacenter, String card, int day, String subject) {
  @Override
  public String toString() {
    return "%s in %s, card %s, %s, %s: %s"
        .formatted(fault, datacenter, card, LocalDate.ofEpochDay(day), subject, fault.meaning());
  }
}
