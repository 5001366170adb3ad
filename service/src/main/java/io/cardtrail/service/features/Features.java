package io.cardtrail.service.features;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import io.cardtrail.service.json.Timestamps;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * The fraud features of a card, however they were computed.
 *
 * @param windows by name, written in the map's order
 */
public record Features(String card, long at, Map<String, Totals> windows, @Nullable Travel travel) {
  private static final JsonFactory JSON =
      JsonFactory.builder().enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER).build();

  /** One window. Both maps are by currency. */
  public record Totals(
      long count,
      long declined,
      long merchants,
      long countries,
      SortedMap<String, Spend> spend,
      SortedMap<String, BigInteger> returned) {}

  /** One or more approved purchases and withdrawals in one currency. */
  public record Spend(long count, BigInteger sum, BigInteger sumOfSquares, long max) {
    public double mean() {
      return sum.doubleValue() / count;
    }

    /** The subtraction is in integers: in doubles it cancels when amounts are large and alike. */
    public double stddev() {
      BigInteger spread = sumOfSquares.multiply(BigInteger.valueOf(count)).subtract(sum.pow(2));
      return Math.sqrt(spread.doubleValue()) / count;
    }
  }

  /** The body of the answer. */
  public byte[] json() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(1024);
    try (JsonGenerator out = JSON.createGenerator(bytes)) {
      out.writeStartObject();
      out.writeStringField("card", card);
      out.writeStringField("at", Timestamps.format(at));
      out.writeObjectFieldStart("windows");
      for (Map.Entry<String, Totals> window : windows.entrySet()) {
        out.writeFieldName(window.getKey());
        write(out, window.getValue());
      }
      out.writeEndObject();
      out.writeFieldName("travel");
      write(out, travel);
      out.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static void write(JsonGenerator out, Totals totals) throws IOException {
    out.writeStartObject();
    out.writeNumberField("count", totals.count());
    out.writeNumberField("declined", totals.declined());
    out.writeNumberField("merchants", totals.merchants());
    out.writeNumberField("countries", totals.countries());
    out.writeObjectFieldStart("spend");
    for (Map.Entry<String, Spend> currency : totals.spend().entrySet()) {
      Spend spend = currency.getValue();
      out.writeObjectFieldStart(currency.getKey());
      out.writeNumberField("count", spend.count());
      write(out, "sum", spend.sum());
      out.writeNumberField("mean", spend.mean());
      out.writeNumberField("max", spend.max());
      out.writeNumberField("stddev", spend.stddev());
      out.writeEndObject();
    }
    out.writeEndObject();
    out.writeObjectFieldStart("returned");
    for (Map.Entry<String, BigInteger> currency : totals.returned().entrySet()) {
      write(out, currency.getKey(), currency.getValue());
    }
    out.writeEndObject();
    out.writeEndObject();
  }

  /** Printing a BigInteger costs many times a long, and nearly every sum fits one. */
  private static void write(JsonGenerator out, String name, BigInteger sum) throws IOException {
    if (sum.bitLength() < Long.SIZE) {
      out.writeNumberField(name, sum.longValue());
    } else {
      out.writeNumberField(name, sum);
    }
  }

  private static void write(JsonGenerator out, @Nullable Travel travel) throws IOException {
    if (travel == null) {
      out.writeNull();
      return;
    }
    out.writeStartObject();
    out.writeStringField("fromId", travel.fromId());
    out.writeStringField("toId", travel.toId());
    out.writeNumberField("km", Math.round(travel.km() * 10) / 10.0);
    out.writeNumberField("seconds", travel.millis() / 1000.0);
    out.writeBooleanField("impossible", travel.impossible());
    out.writeEndObject();
  }
}
