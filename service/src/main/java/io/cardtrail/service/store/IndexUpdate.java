package io.cardtrail.service.store;

import io.cardtrail.service.domain.Recorded;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What makes rows of one card findable. For each day and head, the greatest stamp stands.
 *
 * @param ids rows whose ids to write
 * @param days the days that get {@code stamp} under {@code writer}
 */
public record IndexUpdate(
    String card,
    List<Recorded> ids,
    Set<Integer> days,
    String writer,
    long stamp,
    @Nullable Head head) {}
