package io.cardtrail.service.domain;

/** A place in a card's history, oldest first. Ids are ASCII, so text order is byte order. */
public record Position(long occurredAt, String id) implements Comparable<Position> {

  @Override
  public int compareTo(Position other) {
    int byTime = Long.compare(occurredAt, other.occurredAt);
    return byTime != 0 ? byTime : id.compareTo(other.id);
  }
}
