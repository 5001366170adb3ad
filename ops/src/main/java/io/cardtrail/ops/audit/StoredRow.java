package io.cardtrail.ops.audit;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.Row;
import io.cardtrail.service.domain.Fingerprint;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Version;
import io.cardtrail.service.store.cassandra.RecordColumns;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * A row of the record, trusted in nothing.
 *
 * @param day that of its partition
 * @param content null if it cannot be read, or does not match its key
 */
record StoredRow(int day, IdVersion key, boolean counts, @Nullable Recorded content) {

  /** The order of a partition. */
  static final Comparator<StoredRow> CLUSTERING =
      comparing((StoredRow row) -> row.version().occurredAt())
          .thenComparing(StoredRow::id)
          .thenComparing(row -> row.version().fingerprint())
          .reversed();

  static StoredRow of(Row row) {
    int day = Replica.day(row);
    return new StoredRow(
        day, Replica.idVersion(row), RecordColumns.counts(row), verified(row, day));
  }

  private static @Nullable Recorded verified(Row row, int day) {
    try {
      Recorded read = RecordColumns.read(row);
      boolean matches =
          read.transaction().day() == day
              && Fingerprint.of(read.transaction()) == read.fingerprint();
      return matches ? read : null;
    } catch (RuntimeException unreadable) {
      return null;
    }
  }

  String id() {
    return key.id();
  }

  Version version() {
    return key.version();
  }

  boolean isIntact() {
    return content != null;
  }

  Recorded intact() {
    return requireNonNull(content);
  }
}
