package io.cardtrail.service.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import io.cardtrail.service.domain.Channel;
import io.cardtrail.service.domain.Location;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Spelled;
import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.domain.TransactionStatus;
import io.cardtrail.service.domain.TransactionType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A transaction as answers show it. Blocks and the journal store the same bytes, so this is a
 * stored format too.
 */
public final class TransactionJson {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .build();

  private TransactionJson() {}

  public static byte[] bytes(Recorded row) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(320);
    try (JsonGenerator out = JSON.createGenerator(bytes)) {
      write(out, row.transaction(), row.recordedAt());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  public static void write(JsonGenerator out, Transaction row, long recordedAt) throws IOException {
    out.writeStartObject();
    // The id comes first, where a packed day finds it without parsing.
    out.writeStringField("id", row.id());
    out.writeStringField("card", row.card());
    out.writeStringField("occurredAt", Timestamps.format(row.occurredAt()));
    out.writeNumberField("amount", row.amount());
    out.writeStringField("currency", row.currency());
    out.writeStringField("type", row.type().text());
    out.writeStringField("status", row.status().text());
    Channel channel = row.channel();
    optional(out, "channel", channel == null ? null : channel.text());
    optional(out, "relatedId", row.relatedId());
    optional(out, "merchantId", row.merchantId());
    optional(out, "merchantName", row.merchantName());
    optional(out, "merchantCategory", row.merchantCategory());
    optional(out, "terminalId", row.terminalId());
    optional(out, "customerId", row.customerId());
    optional(out, "description", row.description());
    optional(out, "country", row.country());
    Location location = row.location();
    if (location != null) {
      out.writeNumberField("latitude", location.latitude());
      out.writeNumberField("longitude", location.longitude());
    }
    if (!row.attributes().isEmpty()) {
      out.writeObjectFieldStart("attributes");
      for (Map.Entry<String, String> pair : row.attributes().entrySet()) {
        out.writeStringField(pair.getKey(), pair.getValue());
      }
      out.writeEndObject();
    }
    out.writeStringField("recordedAt", Timestamps.format(recordedAt));
    out.writeEndObject();
  }

  private static void optional(JsonGenerator out, String name, @Nullable String value)
      throws IOException {
    if (value != null) {
      out.writeStringField(name, value);
    }
  }

  /** Reads back what {@link #write} wrote. It checks no rule, so it is not for requests. */
  public static Recorded read(byte[] bytes, int offset, int length, long fingerprint) {
    try (JsonParser in = JSON.createParser(bytes, offset, length)) {
      in.nextToken();
      in.nextToken();
      Fields fields = new Fields(in);
      String id = fields.required("id");
      String card = fields.required("card");
      long occurredAt = Timestamps.parse(fields.required("occurredAt"));
      long amount = Long.parseLong(fields.required("amount"));
      String currency = fields.required("currency");
      String type = fields.required("type");
      String status = fields.required("status");
      String channel = fields.optional("channel");
      Transaction transaction =
          new Transaction(
              id,
              card,
              occurredAt,
              amount,
              currency,
              Spelled.find(TransactionType.values(), type).orElseThrow(),
              Spelled.find(TransactionStatus.values(), status).orElseThrow(),
              channel == null ? null : Spelled.find(Channel.values(), channel).orElseThrow(),
              fields.optional("relatedId"),
              fields.optional("merchantId"),
              fields.optional("merchantName"),
              fields.optional("merchantCategory"),
              fields.optional("terminalId"),
              fields.optional("customerId"),
              fields.optional("description"),
              fields.optional("country"),
              fields.location(),
              fields.attributes());
      return new Recorded(
          transaction, Timestamps.parse(fields.required("recordedAt")), fingerprint);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Takes fields in the order in which they were written. */
  private record Fields(JsonParser in) {
    @Nullable String optional(String name) throws IOException {
      if (!name.equals(in.currentName())) {
        return null;
      }
      in.nextToken();
      String value = in.getText();
      in.nextToken();
      return value;
    }

    String required(String name) throws IOException {
      String value = optional(name);
      if (value == null) {
        throw new IOException("a stored transaction lacks " + name);
      }
      return value;
    }

    @Nullable Location location() throws IOException {
      return "latitude".equals(in.currentName()) ? new Location(number(), number()) : null;
    }

    private double number() throws IOException {
      in.nextToken();
      double value = in.getDoubleValue();
      in.nextToken();
      return value;
    }

    Map<String, String> attributes() throws IOException {
      if (!"attributes".equals(in.currentName())) {
        return Map.of();
      }
      Map<String, String> pairs = new TreeMap<>();
      in.nextToken();
      while (in.nextToken() == JsonToken.FIELD_NAME) {
        pairs.put(in.currentName(), in.nextTextValue());
      }
      in.nextToken();
      return pairs;
    }
  }
}
