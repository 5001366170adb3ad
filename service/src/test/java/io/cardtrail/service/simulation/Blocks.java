package io.cardtrail.service.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cardtrail.service.store.Chunk;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.zip.CRC32C;

/** Works on stored blocks, so that a day of a few rows can go wrong like one of megabytes. */
final class Blocks {
  private static final int HEADER_BYTES = 6;

  private Blocks() {}

  /** A block of one chunk as a valid block of two: its stamps, and its rows. */
  static List<Chunk> split(Chunk whole) {
    ByteBuffer data = whole.data().slice();
    ByteBuffer header =
        ByteBuffer.allocate(HEADER_BYTES).put(data.slice(0, HEADER_BYTES)).put(1, (byte) 2).flip();
    data.position(HEADER_BYTES);
    for (int stamps = data.getChar(); stamps > 0; stamps--) {
      int writerBytes = data.getChar();
      data.position(data.position() + writerBytes + Long.BYTES);
    }
    return List.of(
        chunk(whole.day(), 0, header, data.slice(HEADER_BYTES, data.position() - HEADER_BYTES)),
        chunk(whole.day(), 1, header, data.slice()));
  }

  /** One day's chunks with a checksum that fits them, whoever wrote them. */
  static List<Chunk> withChecksumMended(String card, List<Chunk> ofDay) {
    List<Chunk> chunks = new ArrayList<>(ofDay);
    chunks.sort(Comparator.comparingInt(Chunk::index));
    Chunk first = chunks.get(0);
    CRC32C crc = new CRC32C();
    crc.update(card.getBytes(UTF_8));
    crc.update(ByteBuffer.allocate(Integer.BYTES).putInt(0, first.day()));
    chunks.forEach(chunk -> crc.update(payload(chunk)));
    Chunk mended =
        chunk(first.day(), first.index(), first.data().slice(0, HEADER_BYTES), payload(first));
    mended.data().putInt(2, (int) crc.getValue());
    chunks.set(0, mended);
    return chunks;
  }

  private static ByteBuffer payload(Chunk chunk) {
    return chunk.data().slice().position(HEADER_BYTES);
  }

  private static Chunk chunk(int day, int index, ByteBuffer header, ByteBuffer payload) {
    ByteBuffer data = ByteBuffer.allocate(HEADER_BYTES + payload.remaining());
    return new Chunk(day, index, data.put(header.duplicate()).put(payload).flip());
  }
}
