package io.cardtrail.service.features;

import java.math.BigInteger;
import java.nio.ByteBuffer;

/**
 * Running sums of the amounts with one effect in one currency. They are 128 bits wide: a single
 * amount's square can pass 64 bits, and so can the sum of ten million amounts.
 */
final class Amounts {
  static final int WEIGHT_BYTES = 80;

  final int effect;
  final int currency;
  private long count;
  private long max;
  private long sumHigh;
  private long sumLow;
  private long squaresHigh;
  private long squaresLow;

  Amounts(int effect, int currency) {
    this.effect = effect;
    this.currency = currency;
  }

  void add(long amount) {
    count++;
    max = Math.max(max, amount);
    addToSum(0, amount);
    addToSquares(Math.multiplyHigh(amount, amount), amount * amount);
  }

  void add(Amounts other) {
    count += other.count;
    max = Math.max(max, other.max);
    addToSum(other.sumHigh, other.sumLow);
    addToSquares(other.squaresHigh, other.squaresLow);
  }

  BigInteger sum() {
    return wide(sumHigh, sumLow);
  }

  Features.Spend spend() {
    return new Features.Spend(count, sum(), wide(squaresHigh, squaresLow), max);
  }

  private void addToSum(long high, long low) {
    sumLow += low;
    sumHigh += high + carry(sumLow, low);
  }

  private void addToSquares(long high, long low) {
    squaresLow += low;
    squaresHigh += high + carry(squaresLow, low);
  }

  private static int carry(long total, long added) {
    return Long.compareUnsigned(total, added) < 0 ? 1 : 0;
  }

  private static BigInteger wide(long high, long low) {
    return high == 0 && low >= 0
        ? BigInteger.valueOf(low)
        : new BigInteger(1, ByteBuffer.allocate(16).putLong(high).putLong(low).array());
  }
}
