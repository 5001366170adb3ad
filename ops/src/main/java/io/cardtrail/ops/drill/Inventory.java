package io.cardtrail.ops.drill;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.fasterxml.jackson.databind.JsonNode;
import io.cardtrail.schema.CassandraSettings;
import io.cardtrail.schema.Sessions;
import io.cardtrail.service.domain.Days;
import java.net.URLEncoder;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads back every card that a drill wrote. The record is read with a query and a mapping of its
 * own, so that a fault in the service's cannot hide itself.
 */
final class Inventory {
  private static final String SELECT_RECORD =
      """
      SELECT id, occurred_at, amount, merchant_name, recorded_at, fingerprint, kept_fingerprint
      FROM %s.transactions_by_card_day WHERE card = ? AND day IN ?
      """;

  private final Map<String, Set<LocalDate>> daysByCard;

  Inventory(History history) {
    daysByCard =
        history.writes.stream()
            .map(History.Write::payment)
            .collect(groupingBy(Payment::card, mapping(Inventory::dayOf, toSet())));
  }

  Holdings through(Region region) {
    List<Row> counted = new ArrayList<>();
    for (String card : daysByCard.keySet()) {
      counted.addAll(Client.rowsOf(region.api().getJson(Client.wholeCard(card))));
    }
    return new Holdings(region.name() + "'s service", counted, listedAsSetAside(region));
  }

  /** At that datacenter's own quorum, which fetches nothing from the other. */
  Holdings inRecord(CassandraSettings settings, String datacenter) {
    List<Row> counted = new ArrayList<>();
    Set<Payment> setAside = new HashSet<>();
    try (CqlSession session = Sessions.open(settings, datacenter, Sessions::forCommand)) {
      PreparedStatement select = session.prepare(SELECT_RECORD.formatted(settings.keyspace()));
      daysByCard.forEach(
          (card, days) -> {
            for (var row : session.execute(select.bind(card, List.copyOf(days)))) {
              var recordedAt = row.getInstant("recorded_at");
              if (recordedAt == null) {
                continue; // A conflict's mark that is ahead of its row.
              }
              Payment payment =
                  new Payment(
                      card,
                      requireNonNull(row.getString("id")),
                      requireNonNull(row.getInstant("occurred_at")).toEpochMilli(),
                      row.getLong("amount"),
                      String.valueOf(row.getString("merchant_name")));
              if (row.isNull("kept_fingerprint")
                  || row.getLong("kept_fingerprint") == row.getLong("fingerprint")) {
                counted.add(new Row(payment, recordedAt.toEpochMilli()));
              } else {
                setAside.add(payment);
              }
            }
          });
    }
    return new Holdings(datacenter + "'s record table", counted, setAside);
  }

  private static Set<Payment> listedAsSetAside(Region region) {
    Set<Payment> setAside = new HashSet<>();
    String path = "/v1/conflicts";
    while (true) {
      JsonNode page = region.api().getJson(path);
      for (JsonNode conflict : page.path("conflicts")) {
        conflict.path("setAside").forEach(version -> setAside.add(Payment.from(version)));
      }
      if (!page.hasNonNull("next")) {
        return setAside;
      }
      path = "/v1/conflicts?cursor=" + URLEncoder.encode(page.path("next").asText(), UTF_8);
    }
  }

  private static LocalDate dayOf(Payment payment) {
    return LocalDate.ofEpochDay(Days.of(payment.occurredAt()));
  }
}
