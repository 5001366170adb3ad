package io.cardtrail.service.history;

import com.codahale.metrics.Counter;
import com.codahale.metrics.MetricRegistry;

/**
 * Counts of days read.
 *
 * @param corruptBlocks blocks that failed their check; one that is being rewritten may
 */
record HistoryMetrics(Counter hits, Counter misses, Counter corruptBlocks) {

  HistoryMetrics(MetricRegistry registry) {
    this(
        registry.counter("cardtrail.hot.tier.hits"),
        registry.counter("cardtrail.hot.tier.misses"),
        registry.counter("cardtrail.blocks.corrupt"));
  }
}
