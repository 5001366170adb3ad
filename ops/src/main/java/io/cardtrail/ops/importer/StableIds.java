package io.cardtrail.ops.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.util.List;
import java.util.Map;

/**
 * Ids for rows that have none: a hash of what the row says, and its number among the equal rows of
 * its card. They depend neither on the file's name nor on a row's place in it.
 *
 * <p>Stored ids rest on this, so it must never change. The card stays out of the hash: an id is
 * unique within its card anyway, and a card number could be found again from an unkeyed hash.
 */
final class StableIds implements AutoCloseable {
  // The other fields stay out so that importing again with one of them mapped differently is
  // refused as a reused id, rather than stored a second time.
  private static final List<Field> IDENTITY =
      List.of(
          Field.OCCURRED_AT,
          Field.AMOUNT,
          Field.CURRENCY,
          Field.TYPE,
          Field.STATUS,
          Field.MERCHANT_ID,
          Field.MERCHANT_NAME,
          Field.DESCRIPTION);
  private static final int HASH_CHARS = 20;

  private final DiskCounter twins;

  StableIds(long rows) {
    twins = new DiskCounter(rows);
  }

  /** The id of the next row with these values, which are in their normal form. */
  String next(String card, Map<Field, String> values) {
    StringBuilder content = new StringBuilder();
    for (Field field : IDENTITY) {
      // A no-break space that an editor put in must not make another transaction.
      String value = CellText.plain(values.getOrDefault(field, ""));
      content.append(value.length()).append(':').append(value);
    }
    String hash = Hashing.sha256().hashString(content, UTF_8).toString().substring(0, HASH_CHARS);
    return "imp_" + hash + "_" + twins.increment(hash + card);
  }

  @Override
  public void close() {
    twins.close();
  }
}
