package io.cardtrail.ops.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.cardtrail.ops.cluster.Yaml;
import io.cardtrail.service.domain.Days;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;

/**
 * What later runs need to know to reuse the data.
 *
 * @param endDay the day after the first run's, where every history ends
 * @param liveGeneration counts the times that the cards which take writes were replaced
 * @param liveRows about how many rows the present ones have gained
 */
record SavedData(String keyspace, long seed, int endDay, int liveGeneration, long liveRows) {
  /** About a quarter of what a card starts with. */
  private static final int MOST_GAINED_ROWS_A_CARD = 250;

  static SavedData create() {
    long seed = ThreadLocalRandom.current().nextLong();
    // A new name each time, so that nothing of a dropped keyspace can return from a commit log.
    String keyspace = "bench_%06x".formatted(seed & 0xffffff);
    return new SavedData(keyspace, seed, Days.of(System.currentTimeMillis()) + 1, 0, 0);
  }

  static SavedData read(Path file) throws IOException {
    return new ObjectMapper().treeToValue(Yaml.read(file), SavedData.class);
  }

  String liveName() {
    return "live" + liveGeneration;
  }

  SavedData withLiveRows(long added, int cards) {
    return liveRows + added > (long) MOST_GAINED_ROWS_A_CARD * cards
        ? new SavedData(keyspace, seed, endDay, liveGeneration + 1, 0)
        : new SavedData(keyspace, seed, endDay, liveGeneration, liveRows + added);
  }
}
