package io.cardtrail.service.history;

import io.cardtrail.service.domain.Order;
import io.cardtrail.service.domain.Page;
import io.cardtrail.service.domain.Position;
import io.cardtrail.service.domain.Refusal;
import io.cardtrail.service.domain.SliceQuery;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts one page out of days. Newest first and unfiltered, it copies nothing. */
final class PageBuilder implements DaySink {
  private static final int MAX_PAGE_BYTES = 64 << 20;

  private final SliceQuery query;
  private final Span span;
  private final ReadMemory.Account memory;
  private final List<ByteBuffer> runs = new ArrayList<>();
  private int room;
  private long bytes;
  private @Nullable Position last;
  private boolean more;

  PageBuilder(SliceQuery query, Span span, ReadMemory.Account memory) {
    this.query = query;
    this.span = span;
    this.memory = memory;
    this.room = query.limit();
  }

  @Override
  public boolean accept(Day rows, Position through) {
    int from = rows.countNewer(span.newest(), true);
    int to = rows.countNewer(span.oldest(), false);
    if (from >= to) {
      return true;
    }
    if (query.order() == Order.DESC && query.knownAt() == Long.MAX_VALUE) {
      int taken = Math.min(room, to - from);
      more = taken < to - from;
      if (taken > 0) {
        add(rows.run(from, from + taken), taken, rows, from + taken - 1);
      }
    } else {
      pick(rows, from, to);
    }
    return !more;
  }

  private void pick(Day rows, int from, int to) {
    int[] picked = new int[Math.min(room, to - from)];
    int count = 0;
    int length = 0;
    for (int step = 0; step < to - from && !more; step++) {
      int row = query.order() == Order.DESC ? from + step : to - 1 - step;
      if (rows.recordedAt(row) <= query.knownAt()) {
        more = count == room;
        if (!more) {
          picked[count++] = row;
          length += rows.start(row + 1) - rows.start(row);
        }
      }
    }
    if (count > 0) {
      memory.add(length);
      ByteBuffer run = ByteBuffer.allocate(length);
      for (int at = 0; at < count; at++) {
        int start = rows.start(picked[at]);
        run.put(rows.bytes(), start, rows.start(picked[at] + 1) - start);
      }
      add(run.flip().limit(length - 1), count, rows, picked[count - 1]);
    }
  }

  private void add(ByteBuffer run, int count, Day rows, int lastRow) {
    bytes += run.remaining();
    if (bytes > MAX_PAGE_BYTES) {
      throw new Refusal(
          Refusal.Reason.ANSWER_TOO_LARGE,
          "This page would pass 64 MiB. Ask with a lower limit, and follow the cursor.");
    }
    runs.add(run);
    room -= count;
    if (room == 0) {
      last = rows.position(lastRow);
    }
  }

  Page build() {
    return new Page(runs, more ? last : null);
  }
}
