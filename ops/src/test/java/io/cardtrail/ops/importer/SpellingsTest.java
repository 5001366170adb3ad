package io.cardtrail.ops.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cardtrail.ops.importer.ImportOptions.DateOrder;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Currency;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpellingsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          $1,234.56          | USD | 123456
          US$ 5              | USD | 500
          $-20.00            | USD | -2000
          -$20.00            | USD | -2000
          ($12.00)           | USD | -1200
          (12.00)            | EUR | -1200
          -16,52             | EUR | -1652
          −16,52 €           | EUR | -1652
          12.5-              | EUR | -1250
          1.234.567,8        | EUR | 123456780
          1 234,5            | EUR | 123450
          1'234.50 CHF       | CHF | 123450
          12,34,567.00       | INR | 123456700
          １２.５             | EUR | 1250
          .29                | EUR | 29
          1.50025e3          | EUR | 150025
          251.20000000000002 | EUR | 25120
          0.09999999999999432| EUR | 10
          1500.00            | JPY | 1500
          0.250              | KWD | 250
          9999999999.99      | EUR | 999999999999
          """)
  void readsAmounts(String text, String currency, long expected) {
    assertThat(minorUnits(text, currency)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.345",
        "12.0001",
        "1,23.4",
        "1.2.3",
        "--5",
        "(5",
        "-(5)",
        "NaN",
        "Infinity",
        "#REF!",
        "ca. 5",
        "5 USD",
        "$5",
        "-5 CR",
        "1e99",
        "1e999999999",
        "10000000000.00",
        "12 34"
      })
  void refusesWhatIsNoAmountOfEuros(String text) {
    assertThatThrownBy(() -> minorUnits(text, "EUR")).isInstanceOf(BadRow.class);
  }

  @Test
  void roundsTheNoiseOfAnyDoubleButNoRealDigit() {
    Random random = new Random(5);
    for (int round = 0; round < 5000; round++) {
      long cents = random.nextLong((long) Math.pow(10, 1 + random.nextInt(12)));
      String noisy = Double.toString(Math.nextUp(cents / 100.0 + 0.01));
      assertThat(minorUnits(noisy, "EUR")).as(noisy).isEqualTo(cents + 1);
      String extraDigit = BigDecimal.valueOf(cents * 100 + 1, 4).toPlainString();
      assertThatThrownBy(() -> minorUnits(extraDigit, "EUR"))
          .hasMessageContaining("decimal places");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2024-01-31T14:05:09.123456Z      | 2024-01-31T14:05:09.123Z
          2024-01-31 14:05:09+0530         | 2024-01-31T08:35:09Z
          2024-01-31 14:05:09.5-05         | 2024-01-31T19:05:09.500Z
          2024-01-31 14:05:09 UTC          | 2024-01-31T14:05:09Z
          2024-01-31T14:05:09.120Z         | 2024-01-31T14:05:09.120Z
          2024-01-31T14:05:09Z             | 2024-01-31T14:05:09Z
          2024-01-31 14:05:09.120          | 2024-01-31T13:05:09.120Z
          2024-01-31 14:05:09              | 2024-01-31T13:05:09Z
          2024/1/31 14:05                  | 2024-01-31T13:05:00Z
          31.01.2024                       | 2024-01-30T23:00:00Z
          31/1/24 12:05 AM                 | 2024-01-30T23:05:00Z
          31-JAN-99 2:05:09 p.m.           | 1999-01-31T13:05:09Z
          January 31st, 2024, 12:00 PM     | 2024-01-31T11:00:00Z
          Wed, 31 Jan 2024 14:05:09 GMT    | 2024-01-31T14:05:09Z
          31JAN2024:14:05:09               | 2024-01-31T13:05:09Z
          2024-01-31-14.05.09.123456       | 2024-01-31T13:05:09.123Z
          31.1.2024 14.05                  | 2024-01-31T13:05:00Z
          January 31, 2024 at 2:05 PM      | 2024-01-31T13:05:00Z
          2024-01-31 14:05:09 -0500 EST    | 2024-01-31T19:05:09Z
          20240131T140509+0200             | 2024-01-31T12:05:09Z
          20240131                         | 2024-01-30T23:00:00Z
          20240131T140509Z                 | 2024-01-31T14:05:09Z
          20240131140509                   | 2024-01-31T13:05:09Z
          1706709909                       | 2024-01-31T14:05:09Z
          1706709909.25                    | 2024-01-31T14:05:09.250Z
          1706709909123                    | 2024-01-31T14:05:09.123Z
          1706709909123456789              | 2024-01-31T14:05:09.123Z
          2024-10-27 02:30                 | 2024-10-27T00:30:00Z
          """)
  void readsTimesOfParis(String text, Instant expected) {
    assertThat(instant(text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2023-02-29",
        "31/04/2024",
        "2024-01-31 25:00",
        "2024-01-31 13:00 PM",
        "2024-03-31 02:30",
        "2024-01-31 14:05 EST",
        "2024-01-31-05:00",
        "2024-01-31 24:05:09",
        "2023-02-29T14:05:09Z",
        "45322.5",
        "14:05",
        "31 Foo 2024",
        "1/2/345",
        "yesterday"
      })
  void refusesWhatIsNoTimeOfParis(String text) {
    assertThatThrownBy(() -> instant(text)).isInstanceOf(BadRow.class);
  }

  @Test
  void masksCardNumbersHoweverTheyAreSpaced() {
    assertThat(
            Masking.mask(
                "a 4111 1111 1111 1234, b 4111-1111-1111-5678, c 12345678901, 2024-01-31 14:05"))
        .isEqualTo("a ************1234, b ************5678, c *******8901, 2024-01-31 14:05");
    assertThat(Masking.mask("7".repeat(100_000))).doesNotContainPattern("\\d{15}");
  }

  private static long minorUnits(String text, String code) {
    Currency currency = Currency.getInstance(code);
    AmountText amount = AmountText.parse(text);
    long size = amount.minorUnits(currency, ExportFormat.exponent(currency), null);
    return amount.negative() ? -size : size;
  }

  private static Instant instant(String text) {
    return Instant.ofEpochMilli(
        TimeText.parse(text).epochMillis(DateOrder.DMY, ZoneId.of("Europe/Paris")));
  }
}
