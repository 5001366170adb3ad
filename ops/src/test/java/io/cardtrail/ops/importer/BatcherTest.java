package io.cardtrail.ops.importer;

import static org.assertj.core.api.Assertions.assertThat;

import io.cardtrail.service.domain.TransactionType;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BatcherTest {
  private final List<List<Item>> batches = new ArrayList<>();

  private static Item item(long line, long card, byte[] json) {
    return new Item(line, json, card, 1, Currency.getInstance("EUR"), TransactionType.PURCHASE);
  }

  @Test
  void groupsCardsWithinItsBudgetAndKeepsTheirOrder() {
    byte[] json = new byte[200];
    Batcher batcher = new Batcher(20_000L * json.length, batches::add);
    for (int line = 0; line < 64_000; line++) {
      batcher.add(item(line, line % 640, json));
    }
    assertThat(batches.stream().mapToInt(List::size).sum()).isGreaterThan(44_000);
    assertThat(batches)
        .allMatch(batch -> batch.stream().map(item -> item.card).distinct().count() == 10);
    batcher.finish();
    Map<Long, Long> next = new HashMap<>();
    for (Item item : batches.stream().flatMap(List::stream).toList()) {
      assertThat(item.line).isEqualTo(next.getOrDefault(item.card, item.card));
      next.put(item.card, item.line + 640);
    }
    assertThat(batches.stream().mapToInt(List::size).sum()).isEqualTo(64_000);
  }

  @Test
  void staysWithinTheLimitsOfARequest() {
    byte[] large = new byte[60_000];
    Batcher batcher = new Batcher(Long.MAX_VALUE, batches::add);
    for (int line = 0; line < 30_000; line++) {
      batcher.add(item(line, line % 2, line < 1000 ? large : new byte[1]));
    }
    batcher.finish();
    assertThat(batches)
        .allMatch(batch -> batch.size() <= 10_000)
        .allMatch(
            batch -> batch.stream().mapToLong(item -> item.json.length + 1).sum() <= 16 << 20);
  }

  @Test
  void countsOnDiskAsAMapWould() {
    Random random = new Random(7);
    Map<String, Integer> expected = new HashMap<>();
    try (DiskCounter counter = new DiskCounter(3000)) {
      for (int round = 0; round < 20_000; round++) {
        String key = "key" + random.nextInt(3000);
        assertThat(counter.increment(key)).isEqualTo(expected.merge(key, 1, Integer::sum));
      }
    }
  }
}
