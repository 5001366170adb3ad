package io.cardtrail.service.store;

import java.util.List;

/**
 * Days that have data, each with all of its stamps.
 *
 * @param cutShort whether more may follow the last one; never true of an empty list
 */
public record DayList(List<StampedDay> days, boolean cutShort) {}
