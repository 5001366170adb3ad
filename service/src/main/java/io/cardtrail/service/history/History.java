package io.cardtrail.service.history;

import com.codahale.metrics.MetricRegistry;
import io.cardtrail.service.domain.Days;
import io.cardtrail.service.domain.Deadline;
import io.cardtrail.service.domain.FeatureQuery;
import io.cardtrail.service.domain.Order;
import io.cardtrail.service.domain.Page;
import io.cardtrail.service.domain.Position;
import io.cardtrail.service.domain.Refusal;
import io.cardtrail.service.domain.SliceQuery;
import io.cardtrail.service.failover.Route;
import io.cardtrail.service.features.DayFacts;
import io.cardtrail.service.features.FeatureCalculator;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;

/** Answers questions about a card's history through one route. Safe for many threads. */
public final class History {
  private static final int MAX_FEATURE_ROWS = 1_000_000;

  private final ReadMemory memory = new ReadMemory(Runtime.getRuntime().maxMemory() / 5);

  private final Overlay overlay;
  private final DayWalk.Shared shared;
  private final InstantSource clock;

  public History(
      Overlay overlay, HotTier hot, Packer packer, MetricRegistry registry, InstantSource clock) {
    this.overlay = overlay;
    this.shared =
        new DayWalk.Shared(
            hot, packer, new RecordScans(Duration.ofSeconds(3)), new HistoryMetrics(registry));
    this.clock = clock;
    Block.loadCodec();
  }

  public Page slice(Route route, SliceQuery query, Deadline deadline) {
    Span span = Span.of(query);
    try (ReadMemory.Account account = memory.open()) {
      PageBuilder page = new PageBuilder(query, span, account);
      read(route, span, page, account, deadline);
      return page.build();
    }
  }

  public byte[] features(Route route, FeatureQuery query, Deadline deadline) {
    long to = query.end() == Long.MAX_VALUE ? Long.MAX_VALUE : query.end() + 1;
    Span span =
        new Span(
            query.card(),
            Span.before(query.earliest()),
            Span.before(to),
            Order.DESC,
            MAX_FEATURE_ROWS);
    FactCollector facts = new FactCollector(query.card());
    try (ReadMemory.Account account = memory.open()) {
      read(route, span, facts, account, deadline);
      return FeatureCalculator.json(query, facts.days);
    }
  }

  private void read(
      Route route, Span span, DaySink sink, ReadMemory.Account account, Deadline deadline) {
    int today = Days.of(clock.millis());
    overlay.over(
        route,
        span,
        sink,
        merged -> new DayWalk(shared, route, span, merged, account, deadline).run(today));
  }

  private final class FactCollector implements DaySink {
    private final String card;
    private final List<DayFacts> days = new ArrayList<>();
    private long count;

    FactCollector(String card) {
      this.card = card;
    }

    @Override
    public boolean accept(Day rows, Position through) {
      count += rows.size();
      if (count > MAX_FEATURE_ROWS) {
        throw new Refusal(
            Refusal.Reason.ANSWER_TOO_LARGE,
            "The days of these windows hold over 1,000,000 transactions. Ask for shorter windows.");
      }
      boolean weighed = rows.hasFacts();
      if (rows.size() > 0) {
        days.add(rows.facts());
      }
      if (!weighed) {
        shared.hot().reweigh(card, rows.day());
      }
      return true;
    }
  }
}
