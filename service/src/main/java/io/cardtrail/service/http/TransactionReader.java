package io.cardtrail.service.http;

import io.cardtrail.service.domain.CardTokens;
import io.cardtrail.service.domain.Channel;
import io.cardtrail.service.domain.FeatureQuery;
import io.cardtrail.service.domain.FieldRules;
import io.cardtrail.service.domain.InvalidField;
import io.cardtrail.service.domain.Location;
import io.cardtrail.service.domain.Submission;
import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.domain.TransactionStatus;
import io.cardtrail.service.domain.TransactionType;
import java.nio.ByteBuffer;
import java.time.InstantSource;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns a client's JSON into a transaction in normal form, with a token for its card number. Safe
 * for any number of threads.
 */
public final class TransactionReader {
  public static final int MAX_BYTES = 64 * 1024;

  static final Set<String> FIELDS =
      Set.of(
          "id",
          "card",
          "occurredAt",
          "amount",
          "currency",
          "type",
          "status",
          "channel",
          "relatedId",
          "merchantId",
          "merchantName",
          "merchantCategory",
          "terminalId",
          "customerId",
          "description",
          "country",
          "latitude",
          "longitude",
          "attributes",
          "recordedAt");

  private final CardTokens tokens;
  private final InstantSource clock;

  public TransactionReader(CardTokens tokens, InstantSource clock) {
    this.tokens = tokens;
    this.clock = clock;
  }

  /** Reads one item of a batch, or throws the {@link Problem} that the service would answer. */
  public Submission read(ByteBuffer json, boolean keepRecordedAt) {
    return item(fieldsOf(json), keepRecordedAt);
  }

  static Fields fieldsOf(ByteBuffer json) {
    if (json.remaining() > MAX_BYTES) {
      throw new Problem(ErrorCode.TOO_LARGE, "A transaction may take at most 64 KiB");
    }
    return new Fields(json);
  }

  Submission item(Fields fields, boolean keepRecordedAt) {
    try {
      fields.allowOnly(FIELDS);
      Transaction transaction = transaction(fields, id(fields.requiredText("id")));
      Optional<String> kept = keepRecordedAt ? fields.text("recordedAt") : Optional.empty();
      return new Submission(
          transaction, kept.map(text -> FieldRules.recordedAt(text, clock.millis())).orElse(null));
    } catch (InvalidField invalid) {
      throw Problem.of(ErrorCode.INVALID_FIELD, invalid);
    }
  }

  /** A single write, whose id may come from its Idempotency-Key. */
  Transaction single(ByteBuffer json, Optional<String> key) {
    Fields fields = fieldsOf(json).allowOnly(FIELDS);
    Optional<String> inBody = fields.text("id");
    if (key.isPresent() && inBody.isPresent() && !key.equals(inBody)) {
      throw new InvalidField("id", "differs from the Idempotency-Key header");
    }
    String id =
        inBody
            .or(() -> key)
            .orElseThrow(
                () -> new InvalidField("id", "is required, here or as the Idempotency-Key header"));
    return transaction(fields, id(id));
  }

  /** A transaction to score, which needs no id. */
  Transaction swipe(ByteBuffer json) {
    Fields fields = fieldsOf(json).allowOnly(FIELDS);
    return transaction(
        fields, fields.text("id").map(TransactionReader::id).orElse(FeatureQuery.NO_ID));
  }

  private Transaction transaction(Fields fields, String id) {
    return new Transaction(
        id,
        tokens.tokenOf(fields.requiredText("card")),
        FieldRules.occurredAt(fields.requiredText("occurredAt"), clock.millis()),
        FieldRules.amount(
            fields.requiredInteger(
                "amount", "must be a JSON integer in minor units, like 1299 for 12.99 EUR")),
        FieldRules.currency(fields.requiredText("currency")),
        fields
            .text("type")
            .map(text -> FieldRules.choice("type", TransactionType.values(), text))
            .orElse(TransactionType.PURCHASE),
        fields
            .text("status")
            .map(text -> FieldRules.choice("status", TransactionStatus.values(), text))
            .orElse(TransactionStatus.APPROVED),
        fields
            .text("channel")
            .map(text -> FieldRules.choice("channel", Channel.values(), text))
            .orElse(null),
        fields.text("relatedId").map(text -> FieldRules.identifier("relatedId", text)).orElse(null),
        freeText(fields, "merchantId"),
        freeText(fields, "merchantName"),
        freeText(fields, "merchantCategory"),
        freeText(fields, "terminalId"),
        freeText(fields, "customerId"),
        freeText(fields, "description"),
        fields.text("country").map(FieldRules::country).orElse(null),
        location(fields),
        FieldRules.attributes(fields.textPairs("attributes")));
  }

  private static String id(String text) {
    return FieldRules.identifier("id", text);
  }

  private static @Nullable String freeText(Fields fields, String name) {
    return fields.text(name).map(text -> FieldRules.text(name, text)).orElse(null);
  }

  private static @Nullable Location location(Fields fields) {
    Optional<Double> latitude = fields.number("latitude");
    Optional<Double> longitude = fields.number("longitude");
    if (latitude.isEmpty() && longitude.isEmpty()) {
      return null;
    }
    return FieldRules.location(
        latitude.orElseThrow(() -> new InvalidField("latitude", "is required with longitude")),
        longitude.orElseThrow(() -> new InvalidField("longitude", "is required with latitude")));
  }
}
