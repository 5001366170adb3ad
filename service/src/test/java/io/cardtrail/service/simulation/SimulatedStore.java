package io.cardtrail.service.simulation;

import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Order;
import io.cardtrail.service.domain.Position;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Version;
import io.cardtrail.service.simulation.Network.Call;
import io.cardtrail.service.simulation.Replica.Cell;
import io.cardtrail.service.simulation.Replica.Mutation;
import io.cardtrail.service.simulation.Replica.Partition;
import io.cardtrail.service.simulation.Replica.Table;
import io.cardtrail.service.store.Chunk;
import io.cardtrail.service.store.DayList;
import io.cardtrail.service.store.Head;
import io.cardtrail.service.store.IndexUpdate;
import io.cardtrail.service.store.InstanceReport;
import io.cardtrail.service.store.Reach;
import io.cardtrail.service.store.RowRange;
import io.cardtrail.service.store.StampedDay;
import io.cardtrail.service.store.Stamps;
import io.cardtrail.service.store.Store;
import io.cardtrail.service.store.StoreFailure;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** The tables, on a {@link Network}. A {@link Fault} overrides methods to plant itself. */
class SimulatedStore implements Store {
  private static final Comparator<CardId> BY_CARD_AND_ID =
      Comparator.comparing(CardId::card).thenComparing(CardId::id);

  private record RowKey(Position position, long fingerprint) {}

  /** The column beside a row that names the version that counts. */
  record Verdict(CardId key, long occurredAt, long fingerprint) {}

  private record IdKey(String id, long fingerprint) {}

  private record StampKey(int day, String writer) {}

  private record ChunkKey(int day, int index) {}

  private record Acknowledged(CardId key) {}

  private record Repaired(String instance) {}

  final Network network;
  final Call call;

  SimulatedStore(Network network, Call call) {
    this.network = network;
    this.call = call;
  }

  long timestampOfRow(long recordedAt) {
    return -recordedAt;
  }

  long timestampOfStamp(long stamp) {
    return stamp;
  }

  /** The same datacenter, asked alone. */
  final SimulatedStore alone() {
    return new SimulatedStore(network, new Call(call.home(), call.coordinator(), Reach.ONE));
  }

  @Override
  public Optional<UUID> marker() {
    network.reach(alone().call);
    return Optional.ofNullable(call.coordinator().marker);
  }

  @Override
  public void writeRows(List<Recorded> rows) {
    List<Mutation> mutations = new ArrayList<>();
    for (Recorded row : rows) {
      if (network.rejects.test(row.transaction())) {
        throw new StoreFailure.Rejected(row.transaction().id() + " is too large");
      }
      Partition day = record(row.transaction().card(), row.transaction().day());
      RowKey key = new RowKey(row.transaction().position(), row.fingerprint());
      mutations.add(set(day, key, row, timestampOfRow(row.recordedAt())));
    }
    network.write(call, mutations);
  }

  @Override
  public RowRange.Rows rows(RowRange range) {
    NavigableMap<Position, List<Recorded>> day = counting(range.card(), range.day());
    int limit =
        network.crowded ? 1 + network.random.nextInt(range.limit() / 128 + 1) : range.limit();
    List<Recorded> rows = new ArrayList<>();
    for (var position : ordered(day, range.order()).tailMap(range.after(), false).entrySet()) {
      rows.addAll(position.getValue());
      if (--limit == 0) {
        return new RowRange.Rows(rows, position.getKey());
      }
    }
    return new RowRange.Rows(rows, null);
  }

  @Override
  public Map<Integer, List<Recorded>> shortDays(String card, List<Integer> days, int limitEach) {
    Map<Integer, List<Recorded>> found = new HashMap<>();
    for (int day : days) {
      NavigableMap<Position, List<Recorded>> rows = counting(card, day);
      if (rows.size() < (network.crowded ? 2 : limitEach)) {
        found.put(day, rows.descendingMap().values().stream().flatMap(List::stream).toList());
      }
    }
    return found;
  }

  private NavigableMap<Position, List<Recorded>> counting(String card, int day) {
    Map<Object, Cell> cells = network.read(call, record(card, day));
    NavigableMap<Position, List<Recorded>> rows = new TreeMap<>();
    for (Recorded row : values(cells, Recorded.class).toList()) {
      Cell kept =
          cells.get(
              new Verdict(
                  row.transaction().key(), row.transaction().occurredAt(), row.fingerprint()));
      List<Recorded> here =
          rows.computeIfAbsent(row.transaction().position(), first -> new ArrayList<>());
      if (kept == null || kept.value().equals(row.fingerprint())) {
        here.add(row);
      }
    }
    return rows;
  }

  @Override
  public Optional<Recorded> row(CardId key, Version version) {
    RowKey row = new RowKey(new Position(version.occurredAt(), key.id()), version.fingerprint());
    return Optional.ofNullable(network.read(call, record(key.card(), version.day())).get(row))
        .map(cell -> (Recorded) cell.value());
  }

  @Override
  public void keep(CardId key, List<Version> versions, Version kept) {
    Cell cell = new Cell(kept.fingerprint(), timestampOfRow(kept.recordedAt()), kept.fingerprint());
    List<Mutation> mutations = new ArrayList<>();
    for (Version version : versions) {
      Verdict column = new Verdict(key, version.occurredAt(), version.fingerprint());
      mutations.add(new Mutation(record(key.card(), version.day()), column, cell));
    }
    network.write(call, mutations);
  }

  @Override
  public void writeIndex(List<IndexUpdate> updates) {
    List<Mutation> mutations = new ArrayList<>();
    for (IndexUpdate update : updates) {
      String card = update.card();
      long timestamp = timestampOfStamp(update.stamp());
      for (Recorded row : update.ids()) {
        IdKey key = new IdKey(row.transaction().id(), row.fingerprint());
        mutations.add(
            set(new Partition(Table.IDS, card), key, row, timestampOfRow(row.recordedAt())));
      }
      for (int day : update.days().stream().sorted().toList()) {
        mutations.add(
            set(
                new Partition(Table.DAYS, card),
                new StampKey(day, update.writer()),
                update.stamp(),
                timestamp));
      }
      if (update.head() != null) {
        mutations.add(
            set(new Partition(Table.HEADS, card), update.head().lane(), update.head(), timestamp));
      }
    }
    network.write(call, mutations);
  }

  @Override
  public Map<CardId, List<Version>> versions(Collection<CardId> keys) {
    Map<CardId, List<Version>> found = new LinkedHashMap<>();
    for (String card : keys.stream().map(CardId::card).distinct().toList()) {
      values(network.read(call, new Partition(Table.IDS, card)), Recorded.class)
          .filter(row -> keys.contains(row.transaction().key()))
          .forEach(
              row ->
                  found
                      .computeIfAbsent(row.transaction().key(), first -> new ArrayList<>())
                      .add(row.version()));
    }
    return found;
  }

  @Override
  public List<Head> heads(String card) {
    return values(network.read(call, new Partition(Table.HEADS, card)), Head.class).toList();
  }

  @Override
  public DayList days(String card, int first, int last, Order order) {
    NavigableMap<Integer, Stamps> days = new TreeMap<>();
    network
        .read(call, new Partition(Table.DAYS, card))
        .forEach(
            (column, cell) -> {
              StampKey key = (StampKey) column;
              days.put(
                  key.day(),
                  days.getOrDefault(key.day(), Stamps.NONE)
                      .with(key.writer(), (long) cell.value()));
            });
    List<StampedDay> all =
        ordered(days.subMap(first, true, last, true), order).entrySet().stream()
            .map(day -> new StampedDay(day.getKey(), day.getValue()))
            .toList();
    return network.crowded && all.size() > 2
        ? new DayList(all.subList(0, 2), true)
        : new DayList(all, false);
  }

  @Override
  public List<Chunk> chunks(String card, int first, int last, Order order, int limit) {
    Comparator<Chunk> oldestFirst =
        Comparator.comparingInt(Chunk::day).thenComparingInt(Chunk::index);
    return values(network.read(call, new Partition(Table.BLOCKS, card)), Chunk.class)
        .filter(chunk -> first <= chunk.day() && chunk.day() <= last)
        .sorted(order == Order.ASC ? oldestFirst : oldestFirst.reversed())
        .limit(limit)
        .toList();
  }

  @Override
  public void writeChunks(String card, List<Chunk> chunks) {
    List<Mutation> mutations = new ArrayList<>();
    for (Chunk chunk : chunks) {
      for (Chunk part : network.crowded ? Blocks.split(chunk) : List.of(chunk)) {
        ChunkKey key = new ChunkKey(part.day(), part.index());
        mutations.add(set(new Partition(Table.BLOCKS, card), key, part, network.nextTimestamp()));
      }
    }
    network.write(call, mutations);
  }

  @Override
  public void listConflict(CardId key, int versions) {
    network.write(call, List.of(set(whole(Table.CONFLICTS), key, versions, versions)));
  }

  @Override
  public List<CardId> openConflicts(CardId after, int limit) {
    Map<Object, Cell> cells = network.read(call, whole(Table.CONFLICTS));
    return cells.keySet().stream()
        .filter(CardId.class::isInstance)
        .map(CardId.class::cast)
        .filter(key -> after == null || BY_CARD_AND_ID.compare(key, after) > 0)
        .filter(key -> !cells.get(key).equals(cells.get(new Acknowledged(key))))
        .sorted(BY_CARD_AND_ID)
        .limit(limit)
        .toList();
  }

  @Override
  public boolean acknowledgeConflict(CardId key) {
    Cell listed = network.read(call, whole(Table.CONFLICTS)).get(key);
    if (listed != null) {
      network.write(
          call, List.of(new Mutation(whole(Table.CONFLICTS), new Acknowledged(key), listed)));
    }
    return listed != null;
  }

  @Override
  public void report(InstanceReport report) {
    network.write(
        call, List.of(set(whole(Table.INSTANCES), report.instance(), report, report.beat())));
  }

  @Override
  public List<InstanceReport> reports() {
    Map<Object, Cell> cells = network.read(call, whole(Table.INSTANCES));
    return values(cells, InstanceReport.class)
        .map(
            said -> {
              Cell repaired = cells.get(new Repaired(said.instance()));
              return new InstanceReport(
                  said.instance(),
                  said.home(),
                  said.beat(),
                  said.drainedThrough(),
                  said.idle(),
                  said.question(),
                  said.answers(),
                  said.evictions(),
                  repaired == null ? 0 : repaired.timestamp());
            })
        .toList();
  }

  /** The last step of {@code cardtrail repair}. */
  static Mutation repairedThrough(InstanceReport before) {
    return set(
        whole(Table.INSTANCES), new Repaired(before.instance()), before.beat(), before.beat());
  }

  @Override
  public String agreeOn(String name, String proposal) {
    network.write(
        call, List.of(set(whole(Table.SETTINGS), name, proposal, -network.nextTimestamp())));
    return (String) network.read(call, whole(Table.SETTINGS)).get(name).value();
  }

  private static Partition record(String card, int day) {
    return new Partition(Table.RECORD, card + " " + day);
  }

  private static Partition whole(Table table) {
    return new Partition(table, "");
  }

  private static Mutation set(Partition partition, Object column, Object value, long timestamp) {
    return new Mutation(partition, column, new Cell(value, timestamp, 0));
  }

  private static <T> Stream<T> values(Map<Object, Cell> cells, Class<T> type) {
    return cells.values().stream().map(Cell::value).filter(type::isInstance).map(type::cast);
  }

  private static <K, V> NavigableMap<K, V> ordered(NavigableMap<K, V> map, Order order) {
    return order == Order.ASC ? map : map.descendingMap();
  }
}
