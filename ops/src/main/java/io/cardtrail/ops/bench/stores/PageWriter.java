package io.cardtrail.ops.bench.stores;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import io.cardtrail.service.domain.Page;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.json.TransactionJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns rows into a page, with the service's own JSON writer and no array that has to grow. */
final class PageWriter {
  private static final int ROWS_IN_A_RUN = 256;
  private static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .rootValueSeparator(",")
          .build();

  private final int limit;
  private final List<ByteBuffer> runs = new ArrayList<>();
  private final List<Recorded> pending = new ArrayList<>();
  private final ByteArrayBuilder scratch = new ByteArrayBuilder(8192);
  private @Nullable Recorded last;
  private int rows;

  PageWriter(int limit) {
    this.limit = limit;
  }

  /** How many more rows to ask for. The last of them only shows that another page follows. */
  int wanted() {
    return limit + 1 - rows;
  }

  void add(Recorded row) {
    if (++rows > limit) {
      return;
    }
    last = row;
    pending.add(row);
    if (pending.size() == ROWS_IN_A_RUN) {
      flush();
    }
  }

  Page page() {
    if (!pending.isEmpty()) {
      flush();
    }
    return new Page(runs, rows > limit && last != null ? last.transaction().position() : null);
  }

  private void flush() {
    try (JsonGenerator out = JSON.createGenerator(scratch)) {
      for (Recorded row : pending) {
        TransactionJson.write(out, row.transaction(), row.recordedAt());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    runs.add(ByteBuffer.wrap(scratch.toByteArray()));
    scratch.reset();
    pending.clear();
  }
}
