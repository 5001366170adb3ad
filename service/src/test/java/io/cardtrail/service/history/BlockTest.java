package io.cardtrail.service.history;

import static io.cardtrail.service.domain.Samples.CARD;
import static io.cardtrail.service.domain.Samples.DAY;
import static io.cardtrail.service.domain.Samples.NOON;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Samples;
import io.cardtrail.service.store.Chunk;
import io.cardtrail.service.store.Stamps;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BlockTest {
  private static final Stamps STAMPS = new Stamps(Map.of("a@dc1", 7L, "b@dc2", 1L << 50));
  private static final List<Recorded> ROWS =
      List.of(Samples.recorded(Samples.EVERY_FIELD, NOON + 500), Samples.row("t0", NOON));

  /** {@link #ROWS} as format 1 packed them. Clusters hold such bytes, so never regenerate these. */
  private static final String FORMAT_1 =
      """
      AQEpy0INAAIABWFAZGMxAAAAAAAAAAcABWJAZGMyAAQAAAAAAAAAAAKeKLUv/WCeAT0MAIaWSzZgadIcMFgQDKQD
      OUsFCfQA3JJt/CByRxNyhAK97N5iwx5xwaVVYwBqEihtv5u8feGUIEhBWxI/ADgAQAB1Ru7rj2XYstt2G8MUNKyy
      TGlglnl7B4BMaX1vMqDufZ3122E8BEKilJqglorEAkOpCxYSEBIYSj1YKpJEKRXR17cJQG4HMf26nBNlSZHx7RBL
      6Ro8lhF6DN8+1XY9fR3KKsH07SxR9NcdEAbeTvHkV6PBsPaWAesICjxPJAIin/XH/Xm7nLGlSN/E8OuUo9lThZyM
      EeX+OsMcHDonuN1DA2CAoz4PjYOjPgwUIlxUsLiI3AEWNeUr8sfuOphUkhxPVUqwQMDu7q7IH7tO5JDOx/Tt7pD2
      ibtGRNrtvprGMgtz2ISc0JezNI3SzrB2bAc9IyBgopGK6AEzDIBQnGOMKIvbBnMPjIz5sOa/m0gSSoTvQoWpwVmY
      o902kA1W1uEFbjEFA+ABUHXVA7trsIAe3NaKJ1oaN4M5nq3YvffIinTBuxiDmTE=
      """;

  @Test
  void aBlockOfTheFirstFormatStillOpens() {
    Block block =
        Block.open(CARD, List.of(chunk(Base64.getMimeDecoder().decode(FORMAT_1)))).orElseThrow();

    assertThat(block.stamps()).isEqualTo(STAMPS);
    assertThat(block.holds(ROWS)).isTrue();
    assertThat(block.holds(ROWS.subList(0, 1))).isFalse();
  }

  @Test
  void anyFlippedBitOrLostTailIsNoticed() {
    byte[] whole = Block.pack(CARD, Day.of(DAY, ROWS), STAMPS).get(0).data().array();

    for (int bit = 0; bit < whole.length * Byte.SIZE; bit++) {
      byte[] damaged = whole.clone();
      damaged[bit / Byte.SIZE] ^= (byte) (1 << (bit % Byte.SIZE));
      assertThat(Block.open(CARD, List.of(chunk(damaged)))).as("bit %d", bit).isEmpty();
    }
    for (int length = 0; length < whole.length; length++) {
      Chunk cut = new Chunk(DAY, 0, ByteBuffer.wrap(whole, 0, length));
      assertThat(Block.open(CARD, List.of(cut))).as("%d bytes", length).isEmpty();
    }
  }

  @Test
  void aBlockOpensOnlyUnderItsOwnCardAndDay() {
    List<Chunk> chunks = Block.pack(CARD, Day.of(DAY, ROWS), STAMPS);

    assertThat(Block.open("card_2", chunks)).isEmpty();
    assertThat(Block.open(CARD, List.of(new Chunk(DAY + 1, 0, chunks.get(0).data())))).isEmpty();
    assertThat(Block.open(CARD, chunks)).isPresent();
  }

  @Test
  void aLargeDayNeedsAllItsChunksInAnyOrder() {
    Day day = incompressible(600_000, 1);
    List<Chunk> chunks = Block.pack(CARD, day, STAMPS);

    assertThat(chunks).hasSize(3);
    assertThat(Block.open(CARD, Lists.reverse(chunks)).orElseThrow().unpack().bytes())
        .isEqualTo(day.bytes());
    assertThat(Block.open(CARD, List.of(chunks.get(0), chunks.get(2)))).isEmpty();
  }

  @Test
  void chunksOfTwoPackersDoNotPassAsOneBlock() {
    List<Chunk> mixed = new ArrayList<>(Block.pack(CARD, incompressible(600_000, 1), STAMPS));
    mixed.set(1, Block.pack(CARD, incompressible(600_000, 2), STAMPS).get(1));

    assertThat(Block.open(CARD, mixed)).isEmpty();
  }

  @Test
  void chunksLeftFromALargerBlockDoNoHarm() {
    List<Chunk> stored = new ArrayList<>(Block.pack(CARD, incompressible(600_000, 1), STAMPS));
    stored.set(0, Block.pack(CARD, Day.of(DAY, ROWS), STAMPS).get(0));

    assertThat(Block.open(CARD, stored).orElseThrow().holds(ROWS)).isTrue();
  }

  @Test
  void aDayTooLargeForABlockGetsNone() {
    assertThat(Block.pack(CARD, incompressible(9 << 20, 1), STAMPS)).isEmpty();
  }

  private static Day incompressible(int length, int seed) {
    byte[] bytes = new byte[length];
    new Random(seed).nextBytes(bytes);
    return new Day(DAY, ByteBuffer.wrap(bytes).putInt(0, 0).array());
  }

  private static Chunk chunk(byte[] data) {
    return new Chunk(DAY, 0, ByteBuffer.wrap(data));
  }
}
