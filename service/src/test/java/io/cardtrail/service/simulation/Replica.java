package io.cardtrail.service.simulation;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** One datacenter's data as Cassandra sees it: cells, of which the latest timestamp stands. */
final class Replica {
  enum Table {
    RECORD,
    IDS,
    DAYS,
    HEADS,
    BLOCKS,
    CONFLICTS,
    INSTANCES,
    SETTINGS
  }

  record Partition(Table table, String key) {}

  /** Of two cells with one timestamp, the one with the greater unsigned {@code tieBreak} stands. */
  record Cell(Object value, long timestamp, long tieBreak) {
    static Cell later(Cell a, Cell b) {
      int order = Long.compare(a.timestamp, b.timestamp);
      return (order != 0 ? order : Long.compareUnsigned(a.tieBreak, b.tieBreak)) >= 0 ? a : b;
    }
  }

  record Mutation(Partition partition, Object column, Cell cell) {}

  private final Map<Partition, Map<Object, Cell>> partitions = new LinkedHashMap<>();

  void apply(Mutation mutation) {
    cellsOf(mutation.partition()).merge(mutation.column(), mutation.cell(), Cell::later);
  }

  Map<Object, Cell> read(Partition partition) {
    return new LinkedHashMap<>(partitions.getOrDefault(partition, Map.of()));
  }

  void merge(Partition partition, Map<Object, Cell> cells) {
    cells.forEach((column, cell) -> cellsOf(partition).merge(column, cell, Cell::later));
  }

  void mergeAll(Replica other) {
    other.partitions.forEach(this::merge);
  }

  Stream<Object> valuesOf(Table table) {
    return partitions.entrySet().stream()
        .filter(partition -> partition.getKey().table() == table)
        .flatMap(partition -> partition.getValue().values().stream())
        .map(Cell::value);
  }

  void truncate(Table table) {
    partitions.keySet().removeIf(partition -> partition.table() == table);
  }

  void wipe() {
    partitions.clear();
  }

  private Map<Object, Cell> cellsOf(Partition partition) {
    return partitions.computeIfAbsent(partition, absent -> new LinkedHashMap<>());
  }
}
