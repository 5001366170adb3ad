package io.cardtrail.ops.bench.workloads;

import com.google.common.hash.Hashing;
import io.cardtrail.service.domain.Days;
import io.cardtrail.service.domain.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToIntFunction;

/**
 * Cards with a history of whole days. A card's rows follow from the seed and its index alone, so
 * loading can resume, and a larger set of the same name holds the smaller one.
 *
 * @param name starts the token of each card
 * @param endDay the day after the last one with rows
 */
public record Dataset(String name, Shape shape, int cards, long seed, int endDay) {

  /** How many rows a card has, and over how many days. */
  public record Shape(int days, ToIntFunction<SplittableRandom> rows) {
    /** 30,000 times five uniform draws: a median near 280 rows, a mean of 937 and a long tail. */
    public static final Shape MONTH =
        new Shape(30, random -> (int) random.doubles(5).reduce(30_000, (a, b) -> a * b));

    public static Shape fixed(int days, int rows) {
      return new Shape(days, random -> rows);
    }
  }

  public String card(int index) {
    return name + "_" + index;
  }

  public int firstDay() {
    return endDay - shape.days();
  }

  public int rowCount(int index) {
    return shape.rows().applyAsInt(random(index, -1));
  }

  public Transaction row(int index, int number) {
    SplittableRandom random = random(index, number);
    long at = random.nextLong(Days.startOf(firstDay()), Days.startOf(endDay));
    return Purchases.draw(random, card(index), at);
  }

  public List<Transaction> rows(int index) {
    int count = rowCount(index);
    List<Transaction> rows = new ArrayList<>(count);
    for (int number = 0; number < count; number++) {
      rows.add(row(index, number));
    }
    return rows;
  }

  /** Other cards of the same shape. */
  public Dataset renamed(String otherName, int otherCards) {
    return new Dataset(otherName, shape, otherCards, seed, endDay);
  }

  private SplittableRandom random(int index, int number) {
    return new SplittableRandom(
        Hashing.murmur3_128()
            .newHasher()
            .putLong(seed)
            .putInt(index)
            .putInt(number)
            .hash()
            .asLong());
  }
}
