package io.cardtrail.ops.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import io.cardtrail.service.domain.Channel;
import io.cardtrail.service.domain.Location;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.json.Timestamps;
import io.cardtrail.service.json.TransactionJson;
import java.io.BufferedOutputStream;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The files that {@code export} writes and {@code import} reads back exactly. Every row names its
 * format, so a file that was split, filtered or joined still says what it is.
 */
public enum ExportFormat {
  /** A transaction as the API shows it, so with its amount in minor units. */
  JSON_LINES("cardtrail-jsonl-1"),
  /** Amounts in major units. An apostrophe guards text that a spreadsheet would run. */
  CSV("cardtrail-csv-1"),
  /** The same columns with no guards. */
  RAW_CSV("cardtrail-raw-csv-1");

  /** The column, or key, that names the format. */
  static final String COLUMN = "format";

  private static final List<Field> CSV_FIELDS =
      Arrays.stream(Field.values()).filter(f -> f != Field.DEBIT && f != Field.CREDIT).toList();

  // A leading apostrophe is guarded too, so that taking one off is always right.
  private static final Pattern NEEDS_GUARD =
      Pattern.compile("['\\t\\r\\n]|[\\p{Z}\\p{C}]*+[-=+@－＝＋＠]");
  private static final ObjectMapper JSON = new ObjectMapper();

  private final String label;

  ExportFormat(String label) {
    this.label = label;
  }

  /** Takes an export's rows. It buffers: flush it at the end. Not thread-safe. */
  public interface RowWriter extends Flushable {
    void write(Recorded row) throws IOException;
  }

  /** Starts a file on a stream, which stays the caller's to close. */
  public RowWriter open(OutputStream out) {
    return this == JSON_LINES ? new JsonRows(out) : new CsvRows(out);
  }

  static Optional<ExportFormat> labelled(String label) {
    return Arrays.stream(values()).filter(format -> format.label.equals(label)).findFirst();
  }

  /** The text that a cell of this format stands for. */
  String unguard(String cell) {
    return this == CSV && cell.startsWith("'") ? cell.substring(1) : cell;
  }

  /** Decimal places between a currency's major and minor unit; none for gold and the like. */
  static int exponent(Currency currency) {
    return Math.max(0, currency.getDefaultFractionDigits());
  }

  private final class JsonRows implements RowWriter {
    private final byte[] ending = (",\"" + COLUMN + "\":\"" + label + "\"}\n").getBytes(UTF_8);
    private final OutputStream out;

    JsonRows(OutputStream out) {
      this.out = new BufferedOutputStream(out, 1 << 16);
    }

    @Override
    public void write(Recorded row) throws IOException {
      byte[] object = TransactionJson.bytes(row);
      out.write(object, 0, object.length - 1);
      out.write(ending);
    }

    @Override
    public void flush() throws IOException {
      out.flush();
    }
  }

  private final class CsvRows implements RowWriter {
    private final CsvWriter out;

    CsvRows(OutputStream stream) {
      // Quotes keep a cell whole in a spreadsheet that splits at semicolons as well. An absent
      // field has none, which PostgreSQL reads as NULL.
      out =
          CsvWriter.builder()
              .quoteStrategy(QuoteStrategies.NON_EMPTY)
              .lineDelimiter(LineDelimiter.LF)
              .build(stream, UTF_8);
      CsvWriter.CsvWriterRecord header = out.writeRecord();
      CSV_FIELDS.forEach(field -> header.writeField(field.text()));
      header.writeField(COLUMN).endRecord();
    }

    @Override
    public void write(Recorded row) throws IOException {
      try {
        CsvWriter.CsvWriterRecord cells = out.writeRecord();
        for (Field field : CSV_FIELDS) {
          cells.writeField(guard(field, cell(field, row)));
        }
        cells.writeField(label).endRecord();
      } catch (UncheckedIOException e) {
        throw e.getCause();
      }
    }

    private String guard(Field field, @Nullable String cell) {
      if (cell == null) {
        return "";
      }
      boolean text = field != Field.LATITUDE && field != Field.LONGITUDE;
      return ExportFormat.this == CSV && text && NEEDS_GUARD.matcher(cell).lookingAt()
          ? "'" + cell
          : cell;
    }

    @Override
    public void flush() throws IOException {
      out.flush();
    }
  }

  private static @Nullable String cell(Field field, Recorded recorded) throws IOException {
    Transaction row = recorded.transaction();
    Channel channel = row.channel();
    Location location = row.location();
    return switch (field) {
      case ID -> row.id();
      case CARD -> row.card();
      case OCCURRED_AT -> Timestamps.format(row.occurredAt());
      case AMOUNT -> major(row.amount(), row.currency());
      case DEBIT, CREDIT -> null;
      case CURRENCY -> row.currency();
      case TYPE -> row.type().text();
      case STATUS -> row.status().text();
      case CHANNEL -> channel == null ? null : channel.text();
      case RELATED_ID -> row.relatedId();
      case MERCHANT_ID -> row.merchantId();
      case MERCHANT_NAME -> row.merchantName();
      case MERCHANT_CATEGORY -> row.merchantCategory();
      case TERMINAL_ID -> row.terminalId();
      case CUSTOMER_ID -> row.customerId();
      case DESCRIPTION -> row.description();
      case COUNTRY -> row.country();
      case LATITUDE -> location == null ? null : Double.toString(location.latitude());
      case LONGITUDE -> location == null ? null : Double.toString(location.longitude());
      case ATTRIBUTES ->
          row.attributes().isEmpty() ? null : JSON.writeValueAsString(row.attributes());
      case RECORDED_AT -> Timestamps.format(recorded.recordedAt());
    };
  }

  private static String major(long minor, String currency) {
    return BigDecimal.valueOf(minor, exponent(Currency.getInstance(currency))).toPlainString();
  }
}
