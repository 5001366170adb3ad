package io.cardtrail.ops.importer;

import static java.util.Comparator.comparing;

import io.cardtrail.ops.importer.Destination.Verdict;
import io.cardtrail.service.domain.TransactionType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Currency;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What an import has settled so far, in sums that can be checked against the file's source. */
final class Totals {
  private static final int MAX_CARDS_COUNTED = 200_000;

  private record Sum(long count, BigDecimal amount) {
    Sum plus(Sum other) {
      return new Sum(count + other.count, amount.add(other.amount));
    }
  }

  private final Map<Verdict, Long> counts = new EnumMap<>(Verdict.class);
  private final Map<Currency, Map<TransactionType, Sum>> sums =
      new TreeMap<>(comparing(Currency::getCurrencyCode));
  private final Set<Long> cards = new HashSet<>();

  void reject() {
    counts.merge(Verdict.REJECTED, 1L, Long::sum);
  }

  void accept(Item item, Verdict verdict) {
    counts.merge(verdict, 1L, Long::sum);
    Sum sum = new Sum(1, BigDecimal.valueOf(item.amount, ExportFormat.exponent(item.currency)));
    sums.computeIfAbsent(item.currency, currency -> new EnumMap<>(TransactionType.class))
        .merge(item.type, sum, Sum::plus);
    if (cards.size() <= MAX_CARDS_COUNTED) {
      cards.add(item.card);
    }
  }

  long count(Verdict verdict) {
    return counts.getOrDefault(verdict, 0L);
  }

  long settled() {
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }

  List<String> describe(boolean dryRun) {
    String accepted =
        plural(settled() - count(Verdict.REJECTED), "transaction")
            + " of "
            + (cards.size() > MAX_CARDS_COUNTED ? "over " : "")
            + plural(Math.min(cards.size(), MAX_CARDS_COUNTED), "card");
    List<String> lines = new ArrayList<>();
    lines.add(
        dryRun
            ? "Dry run: " + accepted + " can be imported. Nothing was stored."
            : String.format(
                Locale.ROOT,
                "Imported %s: %,d new, %,d already stored, %,d queued by the service.",
                accepted,
                count(Verdict.STORED),
                count(Verdict.ALREADY_STORED),
                count(Verdict.QUEUED)));
    sums.forEach(
        (currency, byType) ->
            byType.forEach(
                (type, sum) ->
                    lines.add(
                        String.format(
                            Locale.ROOT,
                            "  %s %,." + sum.amount().scale() + "f in %s",
                            currency,
                            sum.amount(),
                            plural(sum.count(), type.text())))));
    return lines;
  }

  static String plural(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }
}
