package io.cardtrail.service.store.cassandra;

import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.type.codec.TypeCodecs;
import java.time.LocalDate;
import java.util.Objects;

/** Columns that are never null. Naming the codec spares a look-up for each value. */
final class Columns {
  private Columns() {}

  static String text(Row row, int index) {
    return Objects.requireNonNull(row.get(index, TypeCodecs.TEXT));
  }

  static long millis(Row row, int index) {
    return Objects.requireNonNull(row.get(index, TypeCodecs.TIMESTAMP)).toEpochMilli();
  }

  static int day(Row row, int index) {
    return (int) Objects.requireNonNull(row.get(index, TypeCodecs.DATE)).toEpochDay();
  }

  static LocalDate date(int day) {
    return LocalDate.ofEpochDay(day);
  }
}
