package io.cardtrail.service.features;

import io.cardtrail.service.domain.Location;
import io.cardtrail.service.domain.Position;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Neighbouring rows of one day in columns, newest first and never none, with their summary. Only a
 * segment that a window's edge cuts through is read row by row. Safe to share between threads.
 */
final class Segment {
  static final int MAX_ROWS = 128;

  private final long[] occurredAt;
  private final long[] recordedAt;
  private final long[] amounts;
  private final long[] traits;
  private final long[] merchants;
  private final String ids;
  private final int[] idEnds;
  private final int[] idHashes;

  /** Latitude and longitude in turn, NaN for a row with no place; empty when no row has one. */
  private final double[] places;

  private final long lastRecordedAt;
  private final Tally.Summary summary;

  /** Found on first use, as only the last day or two are ever asked. A race only repeats work. */
  private @Nullable Route route;

  Segment(List<Fact> rows) {
    int size = rows.size();
    occurredAt = new long[size];
    recordedAt = new long[size];
    amounts = new long[size];
    traits = new long[size];
    merchants = new long[size];
    idEnds = new int[size];
    idHashes = new int[size];
    double[] coordinates = new double[2 * size];
    boolean anyPlace = false;
    long lastRecorded = Long.MIN_VALUE;
    StringBuilder idText = new StringBuilder();
    Tally tally = new Tally();
    for (int i = 0; i < size; i++) {
      Fact row = rows.get(i);
      occurredAt[i] = row.position().occurredAt();
      recordedAt[i] = row.recordedAt();
      amounts[i] = row.amount();
      traits[i] = row.traits();
      merchants[i] = row.merchant();
      idEnds[i] = idText.append(row.position().id()).length();
      idHashes[i] = row.position().id().hashCode();
      Location place = row.place();
      coordinates[2 * i] = place == null ? Double.NaN : place.latitude();
      coordinates[2 * i + 1] = place == null ? Double.NaN : place.longitude();
      anyPlace |= place != null;
      lastRecorded = Math.max(lastRecorded, row.recordedAt());
      tally.add(row.traits(), row.amount(), row.merchant());
    }
    ids = idText.toString();
    places = anyPlace ? coordinates : new double[0];
    lastRecordedAt = lastRecorded;
    summary = tally.finish();
  }

  long newest() {
    return occurredAt[0];
  }

  long oldest() {
    return occurredAt[occurredAt.length - 1];
  }

  Position oldestPosition() {
    return new Position(oldest(), id(occurredAt.length - 1));
  }

  long lastRecordedAt() {
    return lastRecordedAt;
  }

  Tally.Summary summary() {
    return summary;
  }

  long weightBytes() {
    return 440
        + 48L * occurredAt.length
        + ids.length()
        + (long) Double.BYTES * places.length
        + summary.weightBytes();
  }

  /** The row with this id, or -1. */
  int indexOf(String id) {
    int hash = id.hashCode();
    for (int i = 0; i < idHashes.length; i++) {
      if (idHashes[i] == hash && id(i).equals(id)) {
        return i;
      }
    }
    return -1;
  }

  /** A new list, for building a changed segment. */
  List<Fact> rows() {
    List<Fact> rows = new ArrayList<>(occurredAt.length + 1);
    for (int i = 0; i < occurredAt.length; i++) {
      Position position = new Position(occurredAt[i], id(i));
      rows.add(new Fact(position, recordedAt[i], amounts[i], traits[i], merchants[i], place(i)));
    }
    return rows;
  }

  void addTo(Tally tally, Span span) {
    if (span.holds(oldest(), newest(), lastRecordedAt)) {
      tally.add(summary);
    } else if (!span.misses(oldest(), newest())) {
      for (int i = 0; i < occurredAt.length; i++) {
        if (span.holds(occurredAt[i], occurredAt[i], recordedAt[i])) {
          tally.add(traits[i], amounts[i], merchants[i]);
        }
      }
    }
  }

  Route route(Span span) {
    if (places.length == 0 || span.misses(oldest(), newest())) {
      return Route.EMPTY;
    }
    if (!span.holds(oldest(), newest(), lastRecordedAt)) {
      return walk(span);
    }
    Route whole = route;
    if (whole == null) {
      whole = walk(span);
      route = whole;
    }
    return whole;
  }

  private Route walk(Span span) {
    Route walked = Route.EMPTY;
    for (int i = 0; i < occurredAt.length; i++) {
      Location place = place(i);
      if (place != null && span.holds(occurredAt[i], occurredAt[i], recordedAt[i])) {
        walked = walked.after(Route.at(new Route.Stop(id(i), occurredAt[i], place)));
      }
    }
    return walked;
  }

  private String id(int row) {
    return ids.substring(row == 0 ? 0 : idEnds[row - 1], idEnds[row]);
  }

  private @Nullable Location place(int row) {
    return places.length == 0 || Double.isNaN(places[2 * row])
        ? null
        : new Location(places[2 * row], places[2 * row + 1]);
  }
}
