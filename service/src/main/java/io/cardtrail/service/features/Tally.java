package io.cardtrail.service.features;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Adds up rows, and summaries of rows, in any order. For one thread. */
final class Tally {
  private long count;
  private long declined;
  private final Distinct merchants = new Distinct();
  private final Distinct countries = new Distinct();

  /** Searched in turn: a card sees few currencies. */
  private final List<Amounts> amounts = new ArrayList<>(4);

  /** A finished tally. It never changes, so threads can share it. */
  static final class Summary {
    private final long count;
    private final long declined;
    private final long[] merchants;
    private final long[] countries;
    private final Amounts[] amounts;

    private Summary(Tally tally) {
      count = tally.count;
      declined = tally.declined;
      merchants = tally.merchants.toArray();
      countries = tally.countries.toArray();
      amounts = tally.amounts.toArray(Amounts[]::new);
    }

    long weightBytes() {
      return 96
          + (long) Long.BYTES * (merchants.length + countries.length)
          + (long) Amounts.WEIGHT_BYTES * amounts.length;
    }
  }

  void add(long traits, long amount, long merchant) {
    count++;
    merchants.add(merchant);
    countries.add(Traits.country(traits));
    int effect = Traits.effect(traits);
    if (effect == Traits.DECLINED) {
      declined++;
    } else {
      amountsOf(effect, Traits.currency(traits)).add(amount);
    }
  }

  void add(Summary summary) {
    count += summary.count;
    declined += summary.declined;
    merchants.addAll(summary.merchants);
    countries.addAll(summary.countries);
    for (Amounts part : summary.amounts) {
      amountsOf(part.effect, part.currency).add(part);
    }
  }

  /** Ends the tally: nothing may be added afterwards. */
  Summary finish() {
    return new Summary(this);
  }

  /** The totals so far. */
  Features.Totals totals() {
    SortedMap<String, Features.Spend> spend = new TreeMap<>();
    SortedMap<String, BigInteger> returned = new TreeMap<>();
    for (Amounts part : amounts) {
      String currency = Traits.currencyCode(part.currency);
      if (part.effect == Traits.SPENT) {
        spend.put(currency, part.spend());
      } else {
        returned.put(currency, part.sum());
      }
    }
    return new Features.Totals(
        count, declined, merchants.size(), countries.size(), spend, returned);
  }

  private Amounts amountsOf(int effect, int currency) {
    for (int i = 0; i < amounts.size(); i++) {
      Amounts part = amounts.get(i);
      if (part.currency == currency && part.effect == effect) {
        return part;
      }
    }
    Amounts part = new Amounts(effect, currency);
    amounts.add(part);
    return part;
  }
}
