package io.cardtrail.ops.importer;

import io.cardtrail.ops.CommandFailure;
import io.cardtrail.ops.importer.ImportOptions.DateOrder;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Holds columns that could mean the same field against each other. */
final class Rivals {
  private Rivals() {}

  static void checkAgreement(Mapping mapping, Row row, ImportOptions options) {
    for (Map.Entry<Field, List<Source>> rivals : mapping.rivals().entrySet()) {
      Field field = rivals.getKey();
      Source chosen = mapping.fields().get(field);
      for (Source rival : rivals.getValue()) {
        String other = mapping.text(field, rival, row);
        if (chosen != null && !agree(field, mapping.text(field, row), other, options)) {
          throw new CommandFailure(
              "Both %2$s and %3$s could be %1$s, and they differ on line %4$d. Choose with --map %1$s=%2$s or --map %1$s=%3$s."
                  .formatted(field.text(), chosen.describe(), rival.describe(), row.line()));
        }
      }
    }
  }

  private static boolean agree(Field field, String chosen, String other, ImportOptions options) {
    if (other.isEmpty() || chosen.equals(other)) {
      return true;
    }
    try {
      if (field == Field.OCCURRED_AT) {
        return sameTime(TimeText.parse(chosen), TimeText.parse(other), options);
      }
      if (Words.restrict(field)) {
        Optional<String> meaning = Words.find(field, chosen);
        return meaning.isPresent() && meaning.equals(Words.find(field, other));
      }
      return field.isMoney() && new BigDecimal(chosen).compareTo(new BigDecimal(other)) == 0;
    } catch (BadRow | NumberFormatException unreadable) {
      return false;
    }
  }

  private static boolean sameTime(TimeText chosen, TimeText other, ImportOptions options) {
    // Unless the user gave it, the file's order is not settled yet, so either will do.
    for (DateOrder tried : List.of(DateOrder.DMY, DateOrder.MDY)) {
      DateOrder order =
          Optional.ofNullable(options.dateOrder)
              .or(chosen::provenOrder)
              .or(other::provenOrder)
              .orElse(tried);
      if (other.clock() == null
          ? chosen.date(order).equals(other.date(order))
          : chosen.epochMillis(order, options.zone) == other.epochMillis(order, options.zone)) {
        return true;
      }
    }
    return false;
  }
}
