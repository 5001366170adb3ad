package io.cardtrail.service.store.cassandra;

import io.cardtrail.service.domain.CardId;
import io.cardtrail.service.domain.Order;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Version;
import io.cardtrail.service.store.Chunk;
import io.cardtrail.service.store.DayList;
import io.cardtrail.service.store.Head;
import io.cardtrail.service.store.IndexUpdate;
import io.cardtrail.service.store.InstanceReport;
import io.cardtrail.service.store.RowRange;
import io.cardtrail.service.store.Store;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Binds the prepared tables, which last, to one caller's consistency level and patience. */
record CassandraStore(Tables tables, Cql cql) implements Store {

  @Override
  public Optional<UUID> marker() {
    return cql.run(tables.markerQuery()).stream().findAny().flatMap(Tables::markerIn);
  }

  @Override
  public void writeRows(List<Recorded> rows) {
    tables.record().write(cql, rows);
  }

  @Override
  public RowRange.Rows rows(RowRange range) {
    return tables.record().read(cql, range);
  }

  @Override
  public Map<Integer, List<Recorded>> shortDays(String card, List<Integer> days, int limitEach) {
    return tables.record().shortDays(cql, card, days, limitEach);
  }

  @Override
  public Optional<Recorded> row(CardId key, Version version) {
    return tables.record().row(cql, key, version);
  }

  @Override
  public void keep(CardId key, List<Version> versions, Version kept) {
    tables.record().keep(cql, key, versions, kept);
  }

  @Override
  public void writeIndex(List<IndexUpdate> updates) {
    tables.index().write(cql, updates);
  }

  @Override
  public Map<CardId, List<Version>> versions(Collection<CardId> keys) {
    return tables.index().versions(cql, keys);
  }

  @Override
  public List<Head> heads(String card) {
    return tables.index().heads(cql, card);
  }

  @Override
  public DayList days(String card, int first, int last, Order order) {
    return tables.index().days(cql, card, first, last, order);
  }

  @Override
  public List<Chunk> chunks(String card, int first, int last, Order order, int limit) {
    return tables.blocks().read(cql, card, first, last, order, limit);
  }

  @Override
  public void writeChunks(String card, List<Chunk> chunks) {
    tables.blocks().write(cql, card, chunks);
  }

  @Override
  public void listConflict(CardId key, int versions) {
    tables.conflicts().list(cql, key, versions);
  }

  @Override
  public List<CardId> openConflicts(@Nullable CardId after, int limit) {
    return tables.conflicts().open(cql, after, limit);
  }

  @Override
  public boolean acknowledgeConflict(CardId key) {
    return tables.conflicts().acknowledge(cql, key);
  }

  @Override
  public void report(InstanceReport report) {
    tables.instances().report(cql, report);
  }

  @Override
  public List<InstanceReport> reports() {
    return tables.instances().reports(cql);
  }

  @Override
  public String agreeOn(String name, String proposal) {
    return tables.settings().agreeOn(cql, name, proposal);
  }
}
