package io.cardtrail.ops.importer;

import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.importer.ImportOptions.DateOrder;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a file's dates show about the order of their parts. */
final class DateEvidence {
  // Each is the first example of its kind.
  private final Map<DateOrder, String> proven = new EnumMap<>(DateOrder.class);
  private @Nullable String ambiguous;
  private @Nullable String yearMayLead;

  private final BitSet firstParts = new BitSet();
  private final BitSet lastParts = new BitSet();
  private boolean yearCannotLead;
  private boolean lackZone;

  void observe(TimeText time, Row row) {
    lackZone |= time.offset() == null;
    time.provenOrder()
        .ifPresent(order -> proven.computeIfAbsent(order, first -> row.example(time.text())));
    if (ambiguous == null && time.isAmbiguous()) {
      ambiguous = row.example(time.text());
    }
    if (time.mayStartWithYear()) {
      firstParts.set(time.first());
      lastParts.set(time.year() % 100);
      yearMayLead = yearMayLead == null ? row.example(time.text()) : yearMayLead;
    } else {
      yearCannotLead |= time.order() != TimeText.Order.KNOWN;
    }
  }

  boolean lackZone() {
    return lackZone;
  }

  /** The order that the dates prove. If they leave it open, the user is asked. */
  DateOrder order(Consumer<String> notes) {
    // Days vary more than years do, so 26/03/01 and 26/03/02 are hardly a year apart.
    if (!yearCannotLead && lastParts.cardinality() > firstParts.cardinality()) {
      throw new CommandFailure(
          "The year may come first in "
              + yearMayLead
              + ". Say which with --date-order ymd, dmy or mdy.");
    }
    String ask = " Say which with --date-order dmy or --date-order mdy.";
    if (proven.size() > 1) {
      throw new CommandFailure(
          "The day comes first in %s and the month in %s.%s"
              .formatted(proven.get(DateOrder.DMY), proven.get(DateOrder.MDY), ask));
    }
    if (proven.isEmpty()) {
      if (ambiguous != null) {
        throw new CommandFailure("The day or the month may come first in " + ambiguous + "." + ask);
      }
      return DateOrder.DMY;
    }
    DateOrder order = proven.keySet().iterator().next();
    notes.accept(
        "Dates were read %s first, as in %s."
            .formatted(order == DateOrder.DMY ? "day" : "month", proven.get(order)));
    return order;
  }
}
