package io.cardtrail.ops.drill;

import io.cardtrail.service.domain.Days;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Makes up a drill's payments, on cards of its own. For one thread at a time. */
final class Payments {
  /** Few cards, so that reads meet recent writes and both regions write the same days. */
  private static final int ACTIVE_CARDS = 24;

  /** A full card is replaced, so that a read costs the same in a long drill as in a short one. */
  private static final int PAYMENTS_PER_CARD = 100;

  /** Late arrivals land on days that have been packed and cached. */
  private static final List<Integer> DAYS_LATE = List.of(1, 9, 20);

  private static final int RECENT = 50;

  private final String prefix;
  private final Random random;
  private final List<Payment> made = new ArrayList<>();

  Payments(String prefix, Random random) {
    this.prefix = prefix;
    this.random = random;
  }

  Payment next() {
    int serial = made.size();
    int generation = serial / (ACTIVE_CARDS * PAYMENTS_PER_CARD);
    String card = prefix + "-" + (generation * ACTIVE_CARDS + random.nextInt(ACTIVE_CARDS));
    Payment payment =
        new Payment(card, "t" + serial, anyTime(), 1 + random.nextInt(50_000), "Shop " + serial);
    made.add(payment);
    return payment;
  }

  /** Other content under the same id, often on another day. */
  Payment rivalOf(Payment payment) {
    return new Payment(
        payment.card(), payment.id(), anyTime(), payment.amount() + 1, "Rival " + payment.id());
  }

  boolean isEmpty() {
    return made.isEmpty();
  }

  /** Mostly one of the latest, which a fault is most likely to hide. */
  Payment earlier() {
    int span = random.nextInt(4) == 0 ? made.size() : Math.min(RECENT, made.size());
    return made.get(made.size() - 1 - random.nextInt(span));
  }

  private long anyTime() {
    int daysLate = random.nextInt(5) == 0 ? DAYS_LATE.get(random.nextInt(DAYS_LATE.size())) : 0;
    return System.currentTimeMillis() - daysLate * Days.MILLIS;
  }
}
