package io.cardtrail.service.history;

import io.cardtrail.service.domain.Days;
import io.cardtrail.service.domain.Position;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.json.TransactionJson;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lays out a {@link Day} from rows that come newest first. */
final class DayBuilder {
  private final int day;
  private ByteBuffer slots = ByteBuffer.allocate(16 * Day.SLOT_BYTES);
  private ByteBuffer json;
  private @Nullable Position lastAdded;

  DayBuilder(int day, int expectedBytes) {
    this.day = day;
    this.json = ByteBuffer.allocate(expectedBytes + 1024);
  }

  /** Adds rows in any order, all older than those before. */
  void addAll(List<Recorded> rows) {
    List<Recorded> sorted = new ArrayList<>(rows);
    sorted.sort(Day.ORDER);
    sorted.forEach(this::add);
  }

  /** Of several rows at one position, only the first is kept. */
  void add(Recorded row) {
    Position position = row.transaction().position();
    if (position.equals(lastAdded)) {
      return;
    }
    lastAdded = position;
    byte[] text = TransactionJson.bytes(row);
    json = withRoom(json, text.length + 1).put(text).put((byte) ',');
    addSlot(position.occurredAt(), row.recordedAt(), json.position());
  }

  void copy(Day source, int from, int to) {
    int length = source.start(to) - source.start(from);
    int shift = json.position() - source.start(from);
    json = withRoom(json, length).put(source.bytes(), source.start(from), length);
    for (int row = from; row < to; row++) {
      addSlot(source.occurredAt(row), source.recordedAt(row), source.start(row + 1) + shift);
    }
  }

  int sizeBytes() {
    return Day.HEADER_BYTES + slots.position() + json.position();
  }

  Day build() {
    ByteBuffer whole = ByteBuffer.allocate(sizeBytes());
    whole.putInt(slots.position() / Day.SLOT_BYTES).put(slots.flip()).put(json.flip());
    return new Day(day, whole.array());
  }

  private void addSlot(long occurredAt, long recordedAt, int end) {
    slots = withRoom(slots, Day.SLOT_BYTES);
    slots.putInt((int) (occurredAt - Days.startOf(day))).putLong(recordedAt).putInt(end);
  }

  private static ByteBuffer withRoom(ByteBuffer buffer, int bytes) {
    if (buffer.remaining() >= bytes) {
      return buffer;
    }
    return ByteBuffer.allocate(Math.max(buffer.capacity() * 2, buffer.position() + bytes))
        .put(buffer.flip());
  }
}
