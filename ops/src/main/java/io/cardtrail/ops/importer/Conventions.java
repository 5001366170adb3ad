package io.cardtrail.ops.importer;

import io.cardtrail.ops.importer.ImportOptions.DateOrder;
import io.cardtrail.ops.importer.ImportOptions.DecimalMark;
import java.time.ZoneId;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a whole file spells its values, settled before any row is sent.
 *
 * @param decimalMark null when each amount shows its own
 * @param usuallyNegative the money columns whose ordinary sign is minus
 */
record Conventions(
    long rows,
    DateOrder dateOrder,
    ZoneId zone,
    @Nullable DecimalMark decimalMark,
    Set<Field> usuallyNegative,
    boolean minorUnits) {}
