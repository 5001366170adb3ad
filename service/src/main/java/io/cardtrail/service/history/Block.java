package io.cardtrail.service.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.util.Native;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.store.Chunk;
import io.cardtrail.service.store.Stamps;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.zip.CRC32C;

/**
 * A packed day: a {@link Day}, compressed, with the stamps that it was read after.
 *
 * <p>Each chunk is the format (1 byte), the chunk count (1), a CRC-32C of the card, the day and the
 * whole payload (4), and its part of the payload. So chunks of two packers never pass as one block.
 * The payload is the stamp count (2); for each stamp its writer's length (2), the writer and the
 * stamp (8); the day's length (4); and the day as one zstd frame.
 */
public final class Block {
  static final int MAX_CHUNKS = 32;

  private static final byte FORMAT = 1;
  private static final int CHUNK_HEADER_BYTES = 6;
  private static final int CHUNK_PAYLOAD_BYTES = 256 << 10;

  /**
   * A negative level skips the entropy coding of literals: a fifth larger, a third quicker to read.
   */
  private static final int ZSTD_LEVEL = -1;

  /** A context costs more to make than a small day does to unpack. */
  private static final Queue<ZstdDecompressCtx> IDLE_CONTEXTS = new ConcurrentLinkedQueue<>();

  private final int day;
  private final Stamps stamps;
  private final ByteBuffer rest;

  private Block(int day, ByteBuffer payload) {
    Map<String, Long> byWriter = new HashMap<>();
    for (int count = payload.getChar(); count > 0; count--) {
      byte[] writer = new byte[payload.getChar()];
      payload.get(writer);
      byWriter.put(new String(writer, UTF_8), payload.getLong());
    }
    this.day = day;
    this.stamps = new Stamps(byWriter);
    this.rest = payload;
  }

  /** Unpacks and links the native library, which would otherwise fall to the first read. */
  static void loadCodec() {
    Native.load();
  }

  /** The chunks of a day; none if it is too large for a block. */
  static List<Chunk> pack(String card, Day rows, Stamps stamps) {
    ByteBuffer payload = payload(rows, stamps);
    int count = (payload.remaining() + CHUNK_PAYLOAD_BYTES - 1) / CHUNK_PAYLOAD_BYTES;
    if (count > MAX_CHUNKS) {
      return List.of();
    }
    int checksum = checksum(card, rows.day(), payload);
    List<Chunk> chunks = new ArrayList<>(count);
    for (int index = 0; index < count; index++) {
      int from = index * CHUNK_PAYLOAD_BYTES;
      int length = Math.min(CHUNK_PAYLOAD_BYTES, payload.limit() - from);
      ByteBuffer data = ByteBuffer.allocate(CHUNK_HEADER_BYTES + length);
      data.put(FORMAT).put((byte) count).putInt(checksum).put(payload.slice(from, length));
      chunks.add(new Chunk(rows.day(), index, data.flip()));
    }
    return chunks;
  }

  private static ByteBuffer payload(Day rows, Stamps stamps) {
    byte[] frame = Zstd.compress(rows.bytes(), ZSTD_LEVEL);
    int stampBytes =
        stamps.byWriter().keySet().stream().mapToInt(name -> 10 + 3 * name.length()).sum();
    ByteBuffer payload = ByteBuffer.allocate(6 + stampBytes + frame.length);
    payload.putChar((char) stamps.byWriter().size());
    new TreeMap<>(stamps.byWriter())
        .forEach(
            (writer, stamp) -> {
              byte[] name = writer.getBytes(UTF_8);
              payload.putChar((char) name.length).put(name).putLong(stamp);
            });
    return payload.putInt(rows.bytes().length).put(frame).flip();
  }

  /**
   * Checks the stored chunks of one day, in any order. Those past the count are left from a larger
   * block.
   *
   * @return empty if they are damaged, incomplete, mixed or of another format
   */
  public static Optional<Block> open(String card, List<Chunk> chunks) {
    ByteBuffer[] parts = new ByteBuffer[MAX_CHUNKS];
    for (Chunk chunk : chunks) {
      if (chunk.index() >= 0
          && chunk.index() < MAX_CHUNKS
          && chunk.data().remaining() > CHUNK_HEADER_BYTES) {
        parts[chunk.index()] = chunk.data().slice();
      }
    }
    ByteBuffer first = parts[0];
    if (first == null || first.get(0) != FORMAT || first.get(1) < 1 || first.get(1) > MAX_CHUNKS) {
      return Optional.empty();
    }
    int count = first.get(1);
    int length = 0;
    for (int index = 0; index < count; index++) {
      if (parts[index] == null) {
        return Optional.empty();
      }
      length += parts[index].position(CHUNK_HEADER_BYTES).remaining();
    }
    ByteBuffer payload = ByteBuffer.allocate(length);
    for (int index = 0; index < count; index++) {
      payload.put(parts[index]);
    }
    int day = chunks.get(0).day();
    boolean whole = checksum(card, day, payload.flip()) == first.getInt(2);
    return whole ? Optional.of(new Block(day, payload)) : Optional.empty();
  }

  private static int checksum(String card, int day, ByteBuffer payload) {
    CRC32C crc = new CRC32C();
    crc.update(card.getBytes(UTF_8));
    crc.update(ByteBuffer.allocate(Integer.BYTES).putInt(0, day));
    crc.update(payload.duplicate());
    return (int) crc.getValue();
  }

  public Stamps stamps() {
    return stamps;
  }

  /** Whether it holds exactly these rows of its day, given in any order. */
  public boolean holds(List<Recorded> rows) {
    return Arrays.equals(unpack().bytes(), Day.of(day, rows).bytes());
  }

  Day unpack() {
    byte[] bytes = new byte[rest.getInt(rest.position())];
    int frame = rest.position() + Integer.BYTES;
    ZstdDecompressCtx context = IDLE_CONTEXTS.poll();
    context = context == null ? new ZstdDecompressCtx() : context;
    try {
      context.decompressByteArray(
          bytes, 0, bytes.length, rest.array(), rest.arrayOffset() + frame, rest.limit() - frame);
    } finally {
      IDLE_CONTEXTS.add(context);
    }
    return new Day(day, bytes);
  }
}
