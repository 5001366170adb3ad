package io.cardtrail.service.http;

import static io.cardtrail.service.http.Schemas.integer;
import static io.cardtrail.service.http.Schemas.listOf;
import static io.cardtrail.service.http.Schemas.mapOf;
import static io.cardtrail.service.http.Schemas.named;
import static io.cardtrail.service.http.Schemas.ofType;
import static io.cardtrail.service.http.Schemas.oneOf;
import static io.cardtrail.service.http.Schemas.orNull;
import static io.cardtrail.service.http.Schemas.time;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cardtrail.service.domain.Channel;
import io.cardtrail.service.domain.FieldRules;
import io.cardtrail.service.domain.TransactionStatus;
import io.cardtrail.service.domain.TransactionType;
import io.cardtrail.service.http.Schemas.Shape;

/** The schemas of the bodies that are read and written field by field, and so have no record. */
final class TransactionSchemas {
  private static final String DESCRIPTION = "description";

  private TransactionSchemas() {}

  static ObjectNode all() {
    ObjectNode all = Json.MAPPER.createObjectNode();
    all.set("NewTransaction", sent());
    all.set(Schemas.BATCH, listOf(named("NewTransaction")).put("maxItems", BatchItems.MAX_ITEMS));
    all.set("Transaction", stored());
    all.set("TransactionPage", page());
    all.set("Features", features());
    return all;
  }

  private static ObjectNode sent() {
    Shape shape =
        new Shape()
            .optional(
                "id",
                identifier()
                    .put(
                        DESCRIPTION,
                        "Unique within its card. A write needs it here or as Idempotency-Key."))
            .required(
                "card",
                ofType("string").put(DESCRIPTION, "A token, or a card number, which becomes one."))
            .optional(
                "type",
                oneOf(TransactionType.values()).put("default", TransactionType.PURCHASE.text()))
            .optional(
                "status",
                oneOf(TransactionStatus.values()).put("default", TransactionStatus.APPROVED.text()))
            .optional(
                "recordedAt", time().put(DESCRIPTION, "Ignored, except with keepRecordedAt."));
    ObjectNode schema = withDetails(shape).put("additionalProperties", false);
    addExample(schema);
    return schema;
  }

  private static ObjectNode stored() {
    ObjectNode schema =
        withDetails(
            new Shape()
                .required("id", identifier())
                .required("card", identifier())
                .required("type", oneOf(TransactionType.values()))
                .required("status", oneOf(TransactionStatus.values()))
                .required("recordedAt", time().put(DESCRIPTION, "When it was first accepted.")));
    addExample(schema)
        .put("type", "purchase")
        .put("status", "approved")
        .put("recordedAt", "2026-01-02T17:15:14.180Z");
    return schema;
  }

  private static ObjectNode addExample(ObjectNode schema) {
    return schema
        .putArray("examples")
        .addObject()
        .put("id", "t-1")
        .put("card", "card_1")
        .put("occurredAt", "2026-01-02T17:15:14.120Z")
        .put("amount", 1299)
        .put("currency", "EUR");
  }

  private static ObjectNode withDetails(Shape shape) {
    return shape
        .required("occurredAt", time().put(DESCRIPTION, "From 1970 to 24 hours ahead."))
        .required(
            "amount",
            integer()
                .put("minimum", 0)
                .put("maximum", FieldRules.MAX_AMOUNT)
                .put(DESCRIPTION, "In minor units."))
        .required("currency", letters(3).put(DESCRIPTION, "ISO 4217."))
        .optional("channel", oneOf(Channel.values()))
        .optional("relatedId", identifier().put(DESCRIPTION, "What a refund or reversal undoes."))
        .optional("merchantId", text())
        .optional("merchantName", text())
        .optional("merchantCategory", text())
        .optional("terminalId", text())
        .optional("customerId", text())
        .optional("description", text())
        .optional("country", letters(2).put(DESCRIPTION, "ISO 3166 alpha-2."))
        .optional("latitude", degrees(90))
        .optional("longitude", degrees(180))
        .optional("attributes", mapOf(text()).put("maxProperties", FieldRules.MAX_ATTRIBUTES))
        .schema();
  }

  private static ObjectNode page() {
    return new Shape()
        .required("card", identifier())
        .required("transactions", listOf(named("Transaction")))
        .required("next", orNull(ofType("string")))
        .schema();
  }

  private static ObjectNode features() {
    Shape spend =
        new Shape()
            .required("count", integer())
            .required("sum", ofType("integer"))
            .required("mean", ofType("number"))
            .required("max", integer())
            .required("stddev", ofType("number"));
    Shape window =
        new Shape()
            .required("count", integer())
            .required("declined", integer())
            .required("merchants", integer())
            .required("countries", integer())
            .required(
                "spend",
                mapOf(spend.schema())
                    .put(DESCRIPTION, "Approved purchases and withdrawals, by currency."))
            .required(
                "returned",
                mapOf(ofType("integer"))
                    .put(DESCRIPTION, "Approved refunds and reversals, by currency."));
    Shape travel =
        new Shape()
            .required("fromId", ofType("string"))
            .required("toId", ofType("string"))
            .required("km", ofType("number"))
            .required("seconds", ofType("number"))
            .required("impossible", ofType("boolean"));
    return new Shape()
        .required("card", identifier())
        .required("at", time())
        .required("windows", mapOf(window.schema()))
        .required("travel", orNull(travel.schema()))
        .schema();
  }

  private static ObjectNode identifier() {
    return ofType("string")
        .put("pattern", "^[A-Za-z0-9_.:*=-]+$")
        .put("maxLength", FieldRules.MAX_IDENTIFIER_LENGTH);
  }

  private static ObjectNode text() {
    return ofType("string").put("maxLength", FieldRules.MAX_TEXT_LENGTH);
  }

  private static ObjectNode letters(int count) {
    return ofType("string").put("pattern", "^[A-Za-z]{" + count + "}$");
  }

  private static ObjectNode degrees(int limit) {
    return ofType("number").put("minimum", -limit).put("maximum", limit);
  }
}
