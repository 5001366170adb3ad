package io.cardtrail.ops.drill;

import java.util.List;
import java.util.Set;

/**
 * What one place holds of a drill's cards once all has settled.
 *
 * @param place a region's API, or the record table in one datacenter
 * @param counted the rows that count
 * @param setAside the versions that lost a conflict and are kept: listed as conflicts by the API,
 *     marked in the record table
 */
record Holdings(String place, List<Row> counted, Set<Payment> setAside) {}
