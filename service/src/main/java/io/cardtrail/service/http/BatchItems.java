package io.cardtrail.service.http;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Cuts a batch's body, which starts at its array's first byte, into items that are read alone. */
final class BatchItems {
  static final int MAX_ITEMS = 10_000;
  static final int MAX_BYTES = 16 * 1024 * 1024;

  private final ByteBuffer body;
  private final List<ByteBuffer> items = new ArrayList<>();

  private BatchItems(ByteBuffer body) {
    this.body = body;
  }

  /** A blank line is not an item. */
  static List<ByteBuffer> ofLines(ByteBuffer body) {
    BatchItems batch = new BatchItems(body);
    int start = 0;
    boolean blank = true;
    for (int at = 0; at <= body.limit(); at++) {
      int next = at < body.limit() ? body.get(at) : '\n';
      if (next == '\n') {
        if (!blank) {
          batch.add(start, at);
        }
        start = at + 1;
        blank = true;
      } else if (blank) {
        blank = next == ' ' || next == '\t' || next == '\r';
      }
    }
    return batch.items;
  }

  @SuppressWarnings("ByteBufferBackingArray") // RequestBody wraps a whole array.
  static List<ByteBuffer> ofArray(ByteBuffer body) {
    BatchItems batch = new BatchItems(body);
    try (JsonParser in = Json.MAPPER.createParser(body.array(), 0, body.limit())) {
      if (in.nextToken() != JsonToken.START_ARRAY) {
        throw notOneArray();
      }
      while (in.nextToken() != JsonToken.END_ARRAY) {
        long start = in.currentTokenLocation().getByteOffset();
        in.skipChildren().finishToken();
        batch.add((int) start, (int) in.currentLocation().getByteOffset());
      }
      if (in.nextToken() != null) {
        throw notOneArray();
      }
    } catch (IOException e) {
      throw Json.malformed(e);
    }
    return batch.items;
  }

  private void add(int start, int end) {
    if (items.size() == MAX_ITEMS) {
      throw new Problem(ErrorCode.TOO_LARGE, "A batch may have at most " + MAX_ITEMS + " items");
    }
    items.add(body.slice(start, end - start));
  }

  private static Problem notOneArray() {
    return Json.malformed(
        "Expected one JSON array, or one object a line with Content-Type: application/x-ndjson");
  }
}
