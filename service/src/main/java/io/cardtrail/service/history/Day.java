package io.cardtrail.service.history;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.cardtrail.service.domain.Days;
import io.cardtrail.service.domain.Fingerprint;
import io.cardtrail.service.domain.Position;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Version;
import io.cardtrail.service.features.DayFacts;
import io.cardtrail.service.json.TransactionJson;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Rows of one card and day, newest first, as ready JSON in one array. Immutable.
 *
 * <p>The array holds the row count (4 bytes); for each row its millisecond of the day (4), {@code
 * recordedAt} (8) and where its JSON ends (4); and each row's JSON followed by a comma. It needs no
 * parsing, so a block is this array compressed.
 */
final class Day {
  static final int HEADER_BYTES = Integer.BYTES;
  static final int SLOT_BYTES = 16;

  /** Newest first; of several versions at one position, the one that counts first. */
  static final Comparator<Recorded> ORDER =
      Comparator.comparing((Recorded row) -> row.transaction().position())
          .reversed()
          .thenComparing(Recorded::version, Version.PRECEDENCE);

  private static final int ID_OFFSET = "{\"id\":\"".length();
  private static final int OVERHEAD_BYTES = 120;

  /** Past this many new rows, facts are cheaper to build again than to extend one by one. */
  private static final int MAX_FACT_UPDATES = 4;

  private final int day;
  private final byte[] bytes;
  private final ByteBuffer fields;
  private final int size;
  private volatile @Nullable DayFacts facts;

  Day(int day, byte[] bytes) {
    this.day = day;
    this.bytes = bytes;
    this.fields = ByteBuffer.wrap(bytes);
    this.size = fields.getInt(0);
  }

  /** The rows may come in any order. */
  static Day of(int day, List<Recorded> rows) {
    DayBuilder builder = new DayBuilder(day, 0);
    builder.addAll(rows);
    return builder.build();
  }

  int day() {
    return day;
  }

  int size() {
    return size;
  }

  byte[] bytes() {
    return bytes;
  }

  long weightBytes() {
    DayFacts known = facts;
    return OVERHEAD_BYTES + bytes.length + (known == null ? 0 : known.weightBytes());
  }

  long occurredAt(int row) {
    return Days.startOf(day) + fields.getInt(slot(row));
  }

  long recordedAt(int row) {
    return fields.getLong(slot(row) + 4);
  }

  /** Where a row's JSON starts. For {@code size()}, where the last comma ends. */
  int start(int row) {
    return slot(size) + (row == 0 ? 0 : fields.getInt(slot(row - 1) + 12));
  }

  private static int slot(int row) {
    return HEADER_BYTES + row * SLOT_BYTES;
  }

  Position position(int row) {
    // An id holds nothing that JSON escapes.
    int from = start(row) + ID_OFFSET;
    int to = from;
    while (bytes[to] != '"') {
      to++;
    }
    return new Position(occurredAt(row), new String(bytes, from, to - from, US_ASCII));
  }

  /** How many rows are newer than {@code bound}; with {@code orAt}, a row at it counts too. */
  int countNewer(Position bound, boolean orAt) {
    int boundDay = Days.of(bound.occurredAt());
    if (boundDay != day) {
      return boundDay < day ? size : 0;
    }
    int low = 0;
    int high = size;
    while (low < high) {
      int middle = (low + high) >>> 1;
      int order = Long.compare(occurredAt(middle), bound.occurredAt());
      order = order != 0 ? order : position(middle).compareTo(bound);
      if (order > 0 || (order == 0 && orAt)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** The JSON of rows {@code from} to {@code to}, exclusive, with commas between them. */
  ByteBuffer run(int from, int to) {
    return ByteBuffer.wrap(bytes, start(from), start(to) - start(from) - 1);
  }

  /** This day with more rows, in any order. It is this very object if it has them all. */
  Day with(List<Recorded> rows) {
    List<Recorded> missing = new ArrayList<>();
    for (Recorded row : rows) {
      if (!hasOrOutranks(row)) {
        missing.add(row);
      }
    }
    if (missing.isEmpty()) {
      return this;
    }
    missing.sort(ORDER);
    DayBuilder builder = new DayBuilder(day, bytes.length);
    int copied = 0;
    for (Recorded row : missing) {
      Position position = row.transaction().position();
      builder.copy(this, copied, Math.max(copied, countNewer(position, false)));
      builder.add(row);
      copied = countNewer(position, true);
    }
    builder.copy(this, copied, size);
    Day merged = builder.build();
    DayFacts known = facts;
    if (known != null
        && missing.size() <= MAX_FACT_UPDATES
        && merged.size == size + missing.size()) {
      for (Recorded row : missing) {
        known = known.with(row);
      }
      merged.facts = known;
    }
    return merged;
  }

  /** The row at this position, if it has this content. */
  Optional<Recorded> find(Position position, long fingerprint) {
    int at = indexOf(position);
    return Optional.ofNullable(at < 0 ? null : parse(at))
        .filter(row -> Fingerprint.of(row.transaction()) == fingerprint)
        .map(row -> new Recorded(row.transaction(), row.recordedAt(), fingerprint));
  }

  private int indexOf(Position position) {
    int at = countNewer(position, false);
    return at < size && occurredAt(at) == position.occurredAt() && position(at).equals(position)
        ? at
        : -1;
  }

  private boolean hasOrOutranks(Recorded row) {
    Position position = row.transaction().position();
    int at = indexOf(position);
    if (at < 0) {
      return false;
    }
    if (recordedAt(at) != row.recordedAt()) {
      return recordedAt(at) < row.recordedAt();
    }
    long fingerprint = Fingerprint.of(parse(at).transaction());
    Version own = new Version(fingerprint, position.occurredAt(), row.recordedAt());
    return Version.PRECEDENCE.compare(own, row.version()) <= 0;
  }

  boolean hasFacts() {
    return facts != null;
  }

  DayFacts facts() {
    DayFacts known = facts;
    if (known == null) {
      List<Recorded> rows = new ArrayList<>(size);
      for (int row = 0; row < size; row++) {
        rows.add(parse(row));
      }
      known = DayFacts.of(rows);
      facts = known;
    }
    return known;
  }

  /** A day keeps no fingerprints, so the result's is 0. */
  private Recorded parse(int row) {
    return TransactionJson.read(bytes, start(row), start(row + 1) - start(row) - 1, 0);
  }
}
