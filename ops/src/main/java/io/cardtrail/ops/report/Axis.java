package io.cardtrail.ops.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;

/** One axis of a chart. It runs from its first tick to its last, and clamps what lies outside. */
public record Axis(String title, boolean logarithmic, List<Tick> ticks) {
  private static final int MOST_LINEAR_STEPS = 10;

  /** A grid line. */
  public record Tick(double value, String label) {
    static Tick at(double value) {
      BigDecimal rounded = new BigDecimal(value, new MathContext(6));
      return new Tick(value, rounded.stripTrailingZeros().toPlainString());
    }
  }

  /** From zero to at least {@code max}, in round steps. */
  public static Axis linear(String title, double max) {
    double span = max > 0 ? max : 1;
    double step = Math.pow(10, Math.floor(Math.log10(span / MOST_LINEAR_STEPS)));
    for (int factor : new int[] {1, 2, 5, 10}) {
      if (step * factor * MOST_LINEAR_STEPS >= span) {
        step *= factor;
        break;
      }
    }
    List<Tick> ticks = new ArrayList<>();
    for (int i = 0; i <= Math.ceil(span / step); i++) {
      ticks.add(Tick.at(i * step));
    }
    return new Axis(title, false, ticks);
  }

  /** Powers of ten that enclose {@code min} and {@code max}, from 0.001 at the lowest. */
  public static Axis logarithmic(String title, double min, double max) {
    int first = (int) Math.floor(Math.log10(Math.max(min, 0.001)));
    int last = Math.max(first + 1, (int) Math.ceil(Math.log10(Math.max(max, 0.001))));
    List<Tick> ticks = new ArrayList<>();
    for (int power = first; power <= last; power++) {
      ticks.add(Tick.at(Math.pow(10, power)));
    }
    return new Axis(title, true, ticks);
  }

  /** Where a value lies, from 0 to 1. */
  double fraction(double value) {
    double low = ticks.get(0).value();
    double high = ticks.get(ticks.size() - 1).value();
    double clamped = Math.max(low, Math.min(high, value));
    return logarithmic
        ? Math.log(clamped / low) / Math.log(high / low)
        : (clamped - low) / (high - low);
  }
}
