package io.cardtrail.ops.importer;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Regroups rows so that a batch holds few cards.
 *
 * <p>A batch costs the service by its distinct cards and days, and a file in time order has nearly
 * as many of those as rows. So rows wait in bins by card, within a memory budget, and the fullest
 * bin leaves first. A card's rows keep their order.
 */
final class Batcher {
  static final int MAX_ITEMS = 10_000;

  /** Half the service's limit, which leaves room for the item that passes it. */
  static final int MAX_BYTES = 8 << 20;

  private static final int BINS = 64;
  private static final int ITEM_OVERHEAD_BYTES = 80;

  private static final class Bin {
    List<Item> items = new ArrayList<>();
    long bytes;

    /** Returns whether the bin is now a full batch. */
    boolean add(Item item) {
      items.add(item);
      bytes += weight(item);
      return items.size() >= MAX_ITEMS || bytes >= MAX_BYTES;
    }

    List<Item> take() {
      List<Item> taken = items;
      items = new ArrayList<>();
      bytes = 0;
      return taken;
    }
  }

  private final List<Bin> bins = Stream.generate(Bin::new).limit(BINS).toList();
  private final long budgetBytes;
  private final Consumer<List<Item>> batches;
  private long heldBytes;

  Batcher(long budgetBytes, Consumer<List<Item>> batches) {
    this.budgetBytes = budgetBytes;
    this.batches = batches;
  }

  void add(Item item) {
    Bin bin = bins.get(Math.floorMod(item.card, BINS));
    heldBytes += weight(item);
    if (bin.add(item)) {
      release(bin);
    } else if (heldBytes > budgetBytes) {
      release(bins.stream().max(Comparator.comparingLong(each -> each.bytes)).orElseThrow());
    }
  }

  /** Sends what is left, several bins to a batch. */
  void finish() {
    Bin rest = new Bin();
    for (Bin bin : bins) {
      List<Item> items = bin.take();
      items.sort(Comparator.comparingLong(item -> item.card));
      for (Item item : items) {
        if (rest.add(item)) {
          release(rest);
        }
      }
    }
    if (!rest.items.isEmpty()) {
      release(rest);
    }
  }

  private void release(Bin bin) {
    heldBytes -= bin.bytes;
    batches.accept(bin.take());
  }

  private static int weight(Item item) {
    return item.json.length + ITEM_OVERHEAD_BYTES;
  }
}
