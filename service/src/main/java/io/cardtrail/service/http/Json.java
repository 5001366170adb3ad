package io.cardtrail.service.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.cardtrail.service.domain.DeadLetter;
import io.cardtrail.service.domain.FailoverEvent;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Spelled;
import io.cardtrail.service.json.Timestamps;
import io.cardtrail.service.json.TransactionJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;

/** JSON as the API reads and writes it. */
final class Json {
  static final ObjectMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .disable(JsonFactory.Feature.CHARSET_DETECTION)
                  .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                  .build())
          .enable(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
          .addModule(
              new SimpleModule()
                  .addSerializer(Spelled.class, new AsSpelled())
                  .addSerializer(Recorded.class, new AsTransaction())
                  .setMixInAnnotation(FailoverEvent.class, Times.class)
                  .setMixInAnnotation(DeadLetter.class, Times.class))
          .build();

  private Json() {}

  /** Reads exactly one object in UTF-8, with no key repeated. */
  static JsonNode readObject(ByteBuffer bytes) {
    CharBuffer text;
    try {
      text = UTF_8.newDecoder().decode(bytes.duplicate());
    } catch (CharacterCodingException e) {
      throw malformed("The JSON is not in UTF-8");
    }
    try (JsonParser in = MAPPER.createParser(text.array(), text.arrayOffset(), text.limit())) {
      JsonNode value = MAPPER.readTree(in);
      if (value == null || !value.isObject() || in.nextToken() != null) {
        throw malformed("Expected exactly one JSON object");
      }
      return value;
    } catch (IOException e) {
      throw malformed(e);
    }
  }

  /** The parser's own message quotes the input, which may hold a card number. */
  static Problem malformed(IOException failure) {
    if (failure instanceof StreamConstraintsException) {
      return malformed("The JSON is nested too deeply, or has an overlong number or key");
    }
    String fault =
        failure instanceof MismatchedInputException ? "A key is repeated" : "The JSON is not valid";
    JsonLocation at = failure instanceof JsonProcessingException json ? json.getLocation() : null;
    return malformed(
        at == null ? fault : fault + " at line " + at.getLineNr() + ", column " + at.getColumnNr());
  }

  static Problem malformed(String detail) {
    return new Problem(ErrorCode.MALFORMED_JSON, detail);
  }

  static byte[] write(Object value) {
    try {
      return MAPPER.writeValueAsBytes(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The core keeps times as milliseconds, and the API shows them as text. */
  @SuppressWarnings("UnusedMethod") // Jackson reads a mix-in's annotations.
  private interface Times {
    @JsonSerialize(using = AsTimestamp.class)
    long at();

    @JsonSerialize(using = AsTimestamp.class)
    long failedAt();
  }

  static final class AsTimestamp extends JsonSerializer<Long> {
    @Override
    public void serialize(Long millis, JsonGenerator out, SerializerProvider unused)
        throws IOException {
      out.writeString(Timestamps.format(millis));
    }
  }

  private static final class AsSpelled extends JsonSerializer<Spelled> {
    @Override
    public void serialize(Spelled value, JsonGenerator out, SerializerProvider unused)
        throws IOException {
      out.writeString(value.text());
    }
  }

  private static final class AsTransaction extends JsonSerializer<Recorded> {
    @Override
    public void serialize(Recorded row, JsonGenerator out, SerializerProvider unused)
        throws IOException {
      TransactionJson.write(out, row.transaction(), row.recordedAt());
    }
  }
}
