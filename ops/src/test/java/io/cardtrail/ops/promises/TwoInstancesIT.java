package io.cardtrail.ops.promises;

import static io.cardtrail.ops.promises.Card.DAY;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.cardtrail.ops.ApiClient;
import io.cardtrail.ops.cluster.LocalCluster;
import io.cardtrail.ops.cluster.TestCluster;
import io.cardtrail.service.store.Chunk;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Two processes serve dc1: one from its hot tier, and one from the blocks. */
@ExtendWith(TestCluster.class)
class TwoInstancesIT {
  private static Instance second;
  private static Tables tables;
  private static Client hot;
  private static Client cold;
  private static Client otherRegion;

  private final Card card = Card.fresh();

  @BeforeAll
  static void start(LocalCluster cluster) throws IOException {
    second = new Instance(cluster, 1);
    tables = new Tables(cluster);
    second.start();
    hot = Client.of(cluster, "dc1");
    cold = second.client();
    otherRegion = Client.of(cluster, "dc2");
  }

  @AfterAll
  static void stop() throws InterruptedException {
    second.stop();
    tables.close();
  }

  @Test
  void aLateWriteShowsAtOnceInADayThatIsPackedAndCached() {
    List<String> stored = new ArrayList<>();
    for (Client writer : List.of(hot, cold, hot, cold)) {
      String id = "late-" + stored.size();
      writer.store(card.purchase(id, DAY, 100));
      stored.add(0, id);

      for (Client reader : List.of(hot, cold)) {
        assertThat(reader.ids(card)).isEqualTo(stored);
        assertThat(reader.counted(card)).isEqualTo(stored.size());
        assertThat(reader.lookup(card, id).get("id").asText()).isEqualTo(id);
      }
      awaitPacked(DAY);
      assertThat(hot.ids(card)).isEqualTo(stored);
    }
  }

  @Test
  void aDayThatWasKnownToBeEmptyShowsItsFirstWrite() {
    assertThat(hot.ids(card)).isEmpty();

    cold.store(card.purchase("recent", DAY, 100));
    assertThat(hot.ids(card)).containsExactly("recent");

    cold.store(card.purchase("years-late", DAY.minusYears(9), 100));
    assertThat(hot.ids(card)).containsExactly("recent", "years-late");
  }

  /** Each read of the changed day sets its instance packing, in both datacenters at once. */
  @Test
  void racingPackersHideNoWrite() throws Exception {
    JsonNode bulk = card.bulkyDay(DAY);
    hot.storeAll(bulk);
    Set<String> throughDc1 = ConcurrentHashMap.newKeySet();
    throughDc1.addAll(bulk.findValuesAsText("id"));
    Set<String> throughDc2 = ConcurrentHashMap.newKeySet();

    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (Future<Void> done :
          threads.invokeAll(
              List.of(
                  writeAndRead("hot", hot, throughDc1),
                  writeAndRead("cold", cold, throughDc1),
                  writeAndRead("far", otherRegion, throughDc2)))) {
        done.get();
      }
    } finally {
      threads.shutdownNow();
    }

    throughDc1.addAll(throughDc2);
    for (Client reader : List.of(hot, otherRegion)) {
      Eventually.await("replication", () -> reader.ids(card).containsAll(throughDc1));
    }
    awaitPacked(DAY);
    for (Client reader : List.of(hot, cold, otherRegion)) {
      assertThat(reader.ids(card)).containsExactlyInAnyOrderElementsOf(throughDc1);
    }
  }

  private Callable<Void> writeAndRead(String name, Client client, Set<String> acknowledged) {
    return () -> {
      for (int round = 0; round < 12; round++) {
        client.store(card.purchase(name + round, DAY, round));
        acknowledged.add(name + round);
        Set<String> before = Set.copyOf(acknowledged);
        assertThat(client.ids(card)).containsAll(before).doesNotHaveDuplicates();
      }
      return null;
    };
  }

  @Test
  void aDamagedBlockIsNeverServedAndIsRebuilt() {
    hot.storeAll(card.bulkyDay(DAY));
    awaitPacked(DAY);
    List<Chunk> older = tables.chunks(card, DAY);
    assertThat(older).hasSize(2);
    hot.store(card.purchase("late", DAY, 100));
    hot.store(card.purchase("eve", DAY.minusDays(1), 100));
    awaitPacked(DAY.minusDays(1));
    ByteBuffer eve = tables.chunks(card, DAY.minusDays(1)).get(0).data();
    JsonNode truth = hot.history(card);
    assertThat(truth).hasSize(card.bulkyDay(DAY).size() + 2);

    Map<String, Runnable> damages = new LinkedHashMap<>();
    damages.put("a flipped bit", () -> tables.writeChunk(card, DAY, 1, flipped(chunk(1))));
    damages.put("a chunk cut short", () -> tables.writeChunk(card, DAY, 1, chunk(1).limit(100)));
    damages.put("an empty chunk", () -> tables.writeChunk(card, DAY, 0, ByteBuffer.allocate(0)));
    damages.put("a lost chunk", () -> tables.deleteChunk(card, DAY, 1));
    damages.put("two packers' chunks", () -> tables.writeChunk(card, DAY, 1, older.get(1).data()));
    damages.put("another day's block", () -> tables.writeChunk(card, DAY, 0, eve));

    damages.forEach(
        (name, damage) ->
            // A packer that was still at work may mend the block before the read meets it.
            Eventually.await(
                "a read meets " + name,
                () -> {
                  awaitPacked(DAY);
                  long seen = second.corruptBlocksSeen();
                  damage.run();
                  assertThat(cold.history(card).equals(truth)).as("right after " + name).isTrue();
                  return second.corruptBlocksSeen() > seen;
                }));
    awaitPacked(DAY);
    assertThat(cold.history(card).equals(truth)).as("right from the rebuilt block").isTrue();
  }

  @Test
  void theOtherInstanceKnowsARetryFromAReusedId() {
    JsonNode first = hot.store(card.purchase("once", DAY, 100));

    HttpResponse<String> retry = cold.offer(card.purchase("once", DAY, 100));
    assertThat(retry.statusCode()).isEqualTo(200);
    assertThat(ApiClient.json(retry)).isEqualTo(first);
    HttpResponse<String> reuse = cold.offer(card.purchase("once", DAY.minusDays(40), 100));
    assertThat(reuse.statusCode()).isEqualTo(422);
    assertThat(reuse.body()).contains("id-reused");

    assertThat(cold.history(card)).containsExactly(first);
    assertThat(hot.history(card)).containsExactly(first);
  }

  @Test
  void withNoDatacenterReadsAreRefusedAndWritesSurviveAKill() throws InterruptedException {
    JsonNode stored = cold.store(card.purchase("stored", DAY, 1));
    JsonNode queued;
    JsonNode earlier;
    JsonNode later;
    second.stop();
    try {
      second.startCutOff();
      HttpResponse<String> write =
          cold.api().post("/v1/transactions", card.purchase("queued", DAY, 2).toString());
      assertThat(write.statusCode()).isEqualTo(202);
      queued = ApiClient.json(write);
      earlier = cold.queue(card.purchase("clash", DAY, 3));
      for (String read : List.of("transactions", "transactions/stored", "features")) {
        String path = "/v1/cards/" + card.token() + "/" + read;
        assertThat(cold.api().send(cold.api().request(path)).statusCode()).isEqualTo(503);
      }

      second.kill();
      later = hot.store(card.purchase("clash", DAY.minusDays(3), 4));
      assertThat(hot.history(card)).containsExactly(stored, later);
    } finally {
      second.kill();
      second.start();
    }

    for (Client reader : List.of(cold, hot, otherRegion)) {
      reader.awaitHistory(card, stored, queued, earlier);
    }
    JsonNode conflict = hot.awaitConflict(card);
    assertThat(conflict.get("kept")).isEqualTo(earlier);
    assertThat(conflict.get("setAside")).containsExactly(later);
    hot.acknowledge(card, "clash");
  }

  /** Reads make an instance pack what it found unpacked. */
  private void awaitPacked(LocalDate day) {
    Eventually.await(
        "a block of " + day,
        () -> {
          boolean packed = tables.isPacked(card, day);
          if (!packed) {
            cold.history(card);
          }
          return packed;
        });
  }

  private ByteBuffer chunk(int index) {
    return tables.chunks(card, DAY).get(index).data().slice();
  }

  private static ByteBuffer flipped(ByteBuffer chunk) {
    ByteBuffer copy = ByteBuffer.allocate(chunk.remaining()).put(chunk).flip();
    int middle = copy.limit() / 2;
    return copy.put(middle, (byte) (copy.get(middle) ^ 1));
  }
}
