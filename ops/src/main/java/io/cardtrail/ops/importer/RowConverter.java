package io.cardtrail.ops.importer;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.hash.Hashing;
import io.cardtrail.service.domain.Spelled;
import io.cardtrail.service.domain.TransactionStatus;
import io.cardtrail.service.domain.TransactionType;
import io.cardtrail.service.json.Timestamps;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Turns a row into an item of a batch request. The rules of a transaction are the service's to
 * check; this class only reads the file's spellings.
 */
final class RowConverter {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern WHOLE_FLOAT = Pattern.compile("-?\\d+\\.0");
  private static final long YEAR_10000 = 253_402_300_800_000L;

  private final Mapping mapping;
  private final Conventions conventions;
  private final ImportOptions options;
  private final StableIds ids;
  private final int formatColumn;

  /** A sum of money, and whether it goes back to the holder. */
  private record Money(long amount, boolean returned) {}

  RowConverter(Mapping mapping, Conventions conventions, ImportOptions options, StableIds ids) {
    this.mapping = mapping;
    this.conventions = conventions;
    this.options = options;
    this.ids = ids;
    this.formatColumn = mapping.columns().indexOf(ExportFormat.COLUMN);
  }

  /** Throws {@link BadRow} for a row that cannot be read. */
  Item convert(Row row) {
    checkShape(row);
    String card = required(Field.CARD, mapping.text(Field.CARD, row));
    if (mapping.export() == null) {
      card = CardText.normal(card);
    }
    Currency currency =
        Currency.getInstance(
            word(Field.CURRENCY, required(Field.CURRENCY, currencyText(mapping, options, row))));
    Money money = money(row, currency);
    TransactionType type = type(row, money);

    Map<Field, String> values = new EnumMap<>(Field.class);
    values.put(Field.STATUS, TransactionStatus.APPROVED.text());
    for (Field field : mapping.fields().keySet()) {
      String value = value(field, row, card);
      if (!value.isEmpty()) {
        values.put(field, value);
      }
    }
    values.put(Field.CARD, card);
    values.put(Field.AMOUNT, Long.toString(money.amount()));
    values.put(Field.CURRENCY, currency.getCurrencyCode());
    values.put(Field.TYPE, type.text());
    Map<String, String> attributes = attributes(row, card);
    if (!values.containsKey(Field.ID)) {
      values.put(Field.ID, ids.next(card, values));
    }
    long cardHash = Hashing.murmur3_128().hashUnencodedChars(card).asLong();
    return new Item(row.line(), json(values, attributes), cardHash, money.amount(), currency, type);
  }

  static String currencyText(Mapping mapping, ImportOptions options, Row row) {
    String text = mapping.text(Field.CURRENCY, row);
    return text.isEmpty() ? Objects.requireNonNullElse(options.currency, "") : text;
  }

  /** Whether the row's own type says that money goes back. */
  static boolean isNamedReturn(Mapping mapping, Row row) {
    return typeNamed(mapping.text(Field.TYPE, row)).filter(RowConverter::isReturn).isPresent();
  }

  private void checkShape(Row row) {
    String fault = row.fault();
    if (fault != null) {
      throw new BadRow(fault);
    }
    if (formatColumn >= 0
        && ExportFormat.labelled(row.cell(formatColumn)).orElse(null) != mapping.export()) {
      throw new BadRow("the row is in another format than the first; import it separately");
    }
  }

  /** The normal form of a field that depends on no other; empty when it is absent. */
  private String value(Field field, Row row, String card) {
    return switch (field) {
      case CARD, AMOUNT, DEBIT, CREDIT, CURRENCY, TYPE, ATTRIBUTES -> "";
      case OCCURRED_AT, RECORDED_AT -> time(required(field, mapping.text(field, row)));
      case STATUS, CHANNEL, COUNTRY -> word(field, mapping.text(field, row));
      case LATITUDE, LONGITUDE -> degrees(field, mapping.text(field, row));
      case MERCHANT_ID, MERCHANT_CATEGORY, TERMINAL_ID, CUSTOMER_ID ->
          without(card, code(mapping.text(field, row)));
      default -> without(card, mapping.text(field, row));
    };
  }

  /** A data frame writes 5411 as 5411.0 once its column has a gap. */
  private String code(String text) {
    return mapping.export() == null && text.endsWith(".0") && WHOLE_FLOAT.matcher(text).matches()
        ? text.substring(0, text.length() - 2)
        : text;
  }

  private String time(String text) {
    long millis = TimeText.parse(text).epochMillis(conventions.dateOrder(), conventions.zone());
    if (millis < 0 || millis >= YEAR_10000) {
      throw new BadRow("time " + Masking.quote(text) + " is before 1970 or far ahead");
    }
    return Timestamps.format(millis);
  }

  private Money money(Row row, Currency currency) {
    if (mapping.has(Field.AMOUNT)) {
      return money(Field.AMOUNT, required(Field.AMOUNT, mapping.text(Field.AMOUNT, row)), currency);
    }
    String debitText = mapping.text(Field.DEBIT, row);
    String creditText = mapping.text(Field.CREDIT, row);
    required(Field.AMOUNT, debitText + creditText);
    Money debit = money(Field.DEBIT, debitText.isEmpty() ? "0" : debitText, currency);
    Money credit = money(Field.CREDIT, creditText.isEmpty() ? "0" : creditText, currency);
    if (debit.amount() > 0 && credit.amount() > 0) {
      throw new BadRow("the row has both a debit and a credit");
    }
    return credit.amount() > 0 ? credit : debit;
  }

  private Money money(Field field, String text, Currency currency) {
    AmountText spelled = AmountText.parse(text);
    int exponent = conventions.minorUnits() ? 0 : ExportFormat.exponent(currency);
    long amount = spelled.minorUnits(currency, exponent, conventions.decimalMark());
    boolean unusualSign = spelled.negative() != conventions.usuallyNegative().contains(field);
    boolean returned =
        switch (spelled.sign()) {
          case CREDIT -> true;
          case DEBIT -> false;
          case PLUS, MINUS -> unusualSign != (field == Field.CREDIT);
        };
    return new Money(amount, amount > 0 && returned);
  }

  /** Files give refunds with and without a sign, but a purchase that returns money is a fault. */
  private TransactionType type(Row row, Money money) {
    String word = mapping.text(Field.TYPE, row);
    if (word.isEmpty()) {
      return money.returned() ? TransactionType.REFUND : TransactionType.PURCHASE;
    }
    TransactionType type =
        typeNamed(word).orElseThrow(() -> new BadRow(Words.unknown(Field.TYPE, word)));
    if (money.returned() && !isReturn(type)) {
      throw new BadRow("the type is " + type.text() + ", but the amount is that of a refund");
    }
    return type;
  }

  private static Optional<TransactionType> typeNamed(String word) {
    return Words.find(Field.TYPE, word)
        .flatMap(text -> Spelled.find(TransactionType.values(), text));
  }

  private static boolean isReturn(TransactionType type) {
    return type == TransactionType.REFUND || type == TransactionType.REVERSAL;
  }

  private Map<String, String> attributes(Row row, String card) {
    Map<String, String> pairs = new TreeMap<>();
    String object = mapping.text(Field.ATTRIBUTES, row);
    if (!object.isEmpty()) {
      for (Map.Entry<String, JsonNode> pair : parseAttributes(object).properties()) {
        JsonNode value = pair.getValue();
        if (!value.isNull()) {
          pairs.put(
              pair.getKey(), without(card, value.isTextual() ? value.asText() : value.toString()));
        }
      }
    }
    mapping
        .attributes()
        .forEach(
            (name, source) -> {
              String value = mapping.text(Field.ATTRIBUTES, source, row);
              if (!value.isEmpty()) {
                pairs.put(name, without(card, value));
              }
            });
    return pairs;
  }

  private static JsonNode parseAttributes(String text) {
    String fault = "attributes is not a JSON object; --map attributes.NAME=COLUMN keeps a column";
    try {
      JsonNode object = JSON.readTree(text);
      if (!object.isObject()) {
        throw new BadRow(fault);
      }
      return object;
    } catch (JacksonException e) {
      throw new BadRow(fault);
    }
  }

  private static String word(Field field, String text) {
    return text.isEmpty()
        ? ""
        : Words.find(field, text).orElseThrow(() -> new BadRow(Words.unknown(field, text)));
  }

  private static String degrees(Field field, String text) {
    try {
      return text.isEmpty()
          ? ""
          : new BigDecimal(CellText.plain(text).replace(',', '.').replace('−', '-')).toString();
    } catch (NumberFormatException e) {
      throw new BadRow(field.text() + " " + Masking.quote(text) + " is not a number of degrees");
    }
  }

  /** The service tokenises only the card field. Statements repeat the number in descriptions. */
  private static String without(String card, String text) {
    return text.length() >= card.length() && CardText.isNumber(card)
        ? Masking.mask(text, card)
        : text;
  }

  private static String required(Field field, String text) {
    if (text.isEmpty()) {
      throw new BadRow(field.text() + " is missing");
    }
    return text;
  }

  private static byte[] json(Map<Field, String> values, Map<String, String> attributes) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(384);
    try (JsonGenerator out = JSON.getFactory().createGenerator(bytes)) {
      out.writeStartObject();
      for (Map.Entry<Field, String> value : values.entrySet()) {
        out.writeFieldName(value.getKey().text());
        switch (value.getKey()) {
          case AMOUNT, LATITUDE, LONGITUDE -> out.writeNumber(value.getValue());
          default -> out.writeString(value.getValue());
        }
      }
      if (!attributes.isEmpty()) {
        out.writePOJOField(Field.ATTRIBUTES.text(), attributes);
      }
      out.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
