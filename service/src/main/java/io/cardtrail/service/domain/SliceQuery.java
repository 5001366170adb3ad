package io.cardtrail.service.domain;

import org.jspecify.annotations.Nullable;

/**
 * One page of a card's history. Times are milliseconds since the epoch.
 *
 * @param from inclusive
 * @param to exclusive; {@link Long#MAX_VALUE} for no end
 * @param after the last row of the page before, in the query's order
 * @param knownAt only rows recorded by then; {@link Long#MAX_VALUE} for all
 */
public record SliceQuery(
    String card,
    long from,
    long to,
    Order order,
    int limit,
    @Nullable Position after,
    long knownAt) {}
