package io.cardtrail.ops.importer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What columns and values are taken to mean, and when the user is asked instead. */
class MeaningTest {
  private static final String HEADER = "card;date;amount;currency\n";

  @TempDir Path directory;

  private TrialImport trial(String text, String... arguments) throws IOException {
    return TrialImport.of(directory, text, arguments);
  }

  private TrialImport amounts(String currency, String amounts, String... arguments)
      throws IOException {
    return trial(
        HEADER + amounts.replaceAll("(\\S+) ?", "k;2026-03-01;$1;" + currency + "\n"), arguments);
  }

  @Test
  void keepsTwinsApartWithIdsThatNeverChange() throws IOException {
    TrialImport trial =
        trial(
            """
            Card statement, March 2026

            Card Number;Date;Merchant;Amount;Currency
            ************1001;19/03/26;Corner Garage;1,234.56;GBP
            ************1001;02/03/26;Bus fare;2.40;GBP
            **** **** **** 1001;02/03/26;Bus fare;2.40;GBP
            ;;;;
            ************2002;02/03/26;Bus fare;2.40;GBP
            ************2002;05/03/26;Café Zoë;-10.00;GBP
            """);
    assertThat(trial.column("id").subList(1, 4))
        .containsExactly(
            "imp_3019eb06c05fa6f0cebd_1",
            "imp_3019eb06c05fa6f0cebd_2",
            "imp_3019eb06c05fa6f0cebd_1");
    assertThat(trial.printed())
        .contains(
            "5 transactions of 2 cards",
            "GBP 1,241.76 in 4 purchases",
            "GBP 10.00 in 1 refund",
            "day first",
            "as UTC");
  }

  @Test
  void joinsColumnsWithoutMergingCards() throws IOException {
    String text =
        """
        User,Card,Year,Month,Day,Time,Amount
        1,11,2026,3,1,06:21,$134.09
        11,1,2026,3,2,17:45,$20.00
        """;
    TrialImport trial =
        trial(
            text,
            "--currency=usd",
            "--map=card=User+Card",
            "--map=occurredAt=year+month+day+time",
            "--zone=America/New_York");
    assertThat(trial.column("card")).containsExactly("1:11", "11:1");
    assertThat(trial.column("occurredAt"))
        .containsExactly("2026-03-01T11:21:00.000Z", "2026-03-02T22:45:00.000Z");
    assertThat(trial(text, "--currency=USD").failure()).contains("--map card=User+Card");
    assertThat(trial(text, "--map=card=User+Card").failure()).contains("--currency");
  }

  @Test
  void neverJoinsACardNumberIntoAToken() throws IOException {
    assertThat(
            trial(HEADER + "4111111111111111;2026-03-01;1;EUR", "--map=card=currency+card")
                .failure())
        .contains("is a card number")
        .doesNotContain("4111");
  }

  @Test
  void neverJoinsACardNumberInAnotherSpellingEither() throws IOException {
    for (String number : List.of("'4111111111111111", "４111111111111111")) {
      assertThat(trial(HEADER + number + ";2026-03-01;1;EUR", "--map=card=card+currency").failure())
          .contains("is a card number");
    }
  }

  @Test
  void aDataFramesPointZeroIsNoSignOfRounding() throws IOException {
    String rows =
        IntStream.range(100, 130)
            .mapToObj(n -> "411111111111" + n + "1.0;2026-03-01;1;EUR\n")
            .collect(Collectors.joining());
    assertThat(trial(HEADER + rows).column("card")).hasSize(30).contains("4111111111111001");
  }

  @Test
  void asksForTheUnitOfDebitsAndCreditsToo() throws IOException {
    String text = "card,date,out_cents,currency\nk,2026-03-01,1299,EUR\n";
    assertThat(trial(text, "--map=debit=out_cents").failure()).contains("--units");
    assertThat(trial(text, "--map=debit=out_cents", "--units=minor").column("amount"))
        .containsExactly("1299");
  }

  @Test
  void convertsByTheExponent() throws IOException {
    TrialImport trial =
        trial(
            HEADER
                + "k;2026-03-01;1500;JPY\nk;2026-03-01;1.250;KWD\nk;2026-03-01;12.345;EUR\nk;2026-03-01;0.29;EUR\n");
    assertThat(trial.column("amount")).containsExactly("1500", "1250", "29");
    assertThat(trial.reasons())
        .containsExactly("4: amount \"12.345\" has more than the 2 decimal places of EUR");
  }

  @Test
  void takesTheDecimalMarkFromTheFileOrAsks() throws IOException {
    assertThat(amounts("EUR", "1.250 3,50").column("amount")).containsExactly("125000", "350");
    assertThat(amounts("EUR", "1.250 3.50").column("amount")).containsExactly("125", "350");
    assertThat(amounts("JPY", "1,250").column("amount")).containsExactly("1250");
    assertThat(amounts("EUR", "1.250 7").failure()).contains("--decimal", "line 2");
    assertThat(amounts("EUR", "1.250 3.50 3,50").failure()).contains("--decimal");
    assertThat(amounts("EUR", "1.250 7", "--decimal=comma").column("amount"))
        .containsExactly("125000", "700");
  }

  @Test
  void asksWhatMostlyNegativeAmountsAre() throws IOException {
    assertThat(amounts("EUR", "-1 -2 3").failure()).contains("--negative");
    assertThat(amounts("EUR", "-1 -2 3 0", "--negative=purchase").column("type"))
        .containsExactly("purchase", "purchase", "refund", "purchase");
    assertThat(amounts("EUR", "-1 -2 3", "--negative=refund").column("type"))
        .containsExactly("refund", "refund", "purchase");
  }

  @Test
  void asksForTheUnitWhereCentsAreLikely() throws IOException {
    String text = "card,date,amount_cents,currency\nk,2026-03-01,1299,EUR\n";
    assertThat(trial(text).failure()).contains("--units");
    assertThat(trial(text, "--units=minor").column("amount")).containsExactly("1299");
    assertThat(
            trial("card,occurredAt,amount,currency,recordedAt\nk,2026-03-01,1299,EUR,2026-03-01\n")
                .failure())
        .contains("--units");
    String request =
        "{\"card\":\"k\",\"occurredAt\":\"2026-03-01\",\"amount\":%s,\"currency\":\"EUR\"}";
    assertThat(trial(request.formatted("1299")).failure()).contains("--units");
    assertThat(trial(request.formatted("12.99")).column("amount")).containsExactly("1299");
  }

  @Test
  void takesCrAndDrAtTheirWordWhateverAMinusMeans() throws IOException {
    assertThat(amounts("EUR", "1.50CR 2Dr 3").column("type"))
        .containsExactly("refund", "purchase", "purchase");
    assertThat(amounts("EUR", "1.50CR 2DR -3", "--negative=purchase").column("type"))
        .containsExactly("refund", "purchase", "purchase");
    assertThat(amounts("IDR", "2IDR").column("amount")).containsExactly("200");
  }

  @Test
  void asksWhenTheYearMayComeFirst() throws IOException {
    String text = HEADER + "k;26/03/01;1;EUR\nk;26/03/02;1;EUR\n";
    assertThat(trial(text).failure()).contains("26/03/01", "--date-order ymd");
    assertThat(trial(text, "--date-order=ymd").column("occurredAt"))
        .containsExactly("2026-03-01T00:00:00.000Z", "2026-03-02T00:00:00.000Z");
    assertThat(trial(text, "--date-order=dmy").column("occurredAt"))
        .containsExactly("2001-03-26T00:00:00.000Z", "2002-03-26T00:00:00.000Z");
    assertThat(trial(text + "k;01/03/2026;1;EUR\n", "--date-order=ymd").reasons())
        .containsExactly("4: time \"01/03/2026\" does not start with its year");
  }

  @Test
  void joinsAClockToADateHoweverThatIsWritten() throws IOException {
    for (String date : new String[] {"2026-03-19 00:00:00", "3/19/2026 12:00:00 AM", "19.03.26"}) {
      assertThat(
              trial("card;date;time;amount;currency\nk;" + date + ";14:30;1;EUR\n")
                  .column("occurredAt"))
          .containsExactly("2026-03-19T14:30:00.000Z");
    }
    assertThat(
            trial(
                    "card;date;offset;amount;currency\nk;2026-03-19 00:00:00;+01:00;1;EUR\n",
                    "--map=occurredAt=date+offset")
                .column("occurredAt"))
        .containsExactly("2026-03-18T23:00:00.000Z");
  }

  @Test
  void readsCodesAsNetworksAndDataFramesWriteThem() throws IOException {
    TrialImport trial =
        trial(
            """
            card,date,amount,currency,mcc
            •••• 1234,2026-03-01,1,978,5411.0
            ****1234,2026-03-01,1,036,
            """);
    assertThat(trial.column("card")).containsExactly("****1234", "****1234");
    assertThat(trial.column("currency")).containsExactly("EUR", "AUD");
    assertThat(trial.column("merchantCategory")).containsExactly("5411", "");
    assertThat(amounts("Euro", "1 2").failure()).contains("--value currency:WORD=VALUE");
  }

  @Test
  void aBareNanInJsonIsAMissingValue() throws IOException {
    TrialImport trial =
        trial(
            """
            {"card":"k","date":"2026-03-01","amount":1.5,"description":NaN,"score":Infinity}
            {"card":"k","date":"2026-03-01","amount":NaN}
            {"card":"k","date":"2026-03-01","amount":Infinity}
            """,
            "--currency=EUR");
    assertThat(trial.column("description")).containsExactly("");
    assertThat(trial.reasons())
        .containsExactly("2: amount is missing", "3: amount \"Infinity\" is not a number");
  }

  @Test
  void aNoBreakSpaceMakesNoOtherTransaction() throws IOException {
    String text = "card,date,amount,currency,merchant\nk,2026-03-01,1,EUR,Bus fare\n";
    assertThat(trial(text.replace(" ", "\u00A0")).column("id")).isEqualTo(trial(text).column("id"));
  }

  @Test
  void asksForTheDateOrderUnlessSomeRowShowsIt() throws IOException {
    String ambiguous = HEADER + "k;01/02/2026;1;EUR\n".repeat(500);
    assertThat(trial(ambiguous).failure()).contains("--date-order", "line 2");
    assertThat(trial(ambiguous, "--date-order=mdy").column("occurredAt"))
        .startsWith("2026-01-02T00:00:00.000Z");
    assertThat(trial(ambiguous + "k;13/02/2026;1;EUR").column("occurredAt"))
        .startsWith("2026-02-01T00:00:00.000Z");
    assertThat(trial(ambiguous + "k;13/02/2026;1;EUR\nk;02/13/2026;1;EUR").failure())
        .contains("line 502", "line 503");
  }

  @Test
  void refusesCardNumbersThatASpreadsheetRounded() throws IOException {
    String sound = HEADER + "k;2026-03-01;1;EUR\n".repeat(500);
    assertThat(trial(sound + "2.70319E+15;2026-03-01;1;EUR").failure())
        .contains("spreadsheet", "line 502");
    String zeroed =
        IntStream.range(100, 130)
            .mapToObj(n -> "411111111111" + n + "0;2026-03-01;1;EUR\n")
            .collect(Collectors.joining());
    assertThat(trial(HEADER + zeroed).failure()).contains("spreadsheet");
    assertThat(trial(HEADER + "4111111111111111.0;2026-03-01;1;EUR").column("card"))
        .containsExactly("4111111111111111");
  }

  @Test
  void asksWhenEquallyLikelyColumnsDisagree() throws IOException {
    String agreeing =
        "card,date,timestamp,amount,amt,currency\nk,2026-03-01,2026-03-01 10:00,1.5,1.50,EUR\n";
    assertThat(trial(agreeing).column("occurredAt")).containsExactly("2026-03-01T10:00:00.000Z");
    String differing = agreeing + "k,2026-03-03,2026-03-01 10:00,1,1,EUR\n";
    assertThat(trial(differing).failure())
        .contains("line 3", "--map occurredAt=timestamp", "--map occurredAt=date");
    assertThat(trial(differing, "--map=occurredAt=date").items()).hasSize(2);
  }

  @Test
  void saysWhichColumnsItPassedOver() throws IOException {
    TrialImport trial =
        trial(
            """
            cc_num,trans_date,unix_time,amt,lat,long,merch_lat,merch_long,is_fraud,dob
            k,2019-01-01,1325376018,4.97,1,2,36.5,-82.25,1,1988-03-09
            """,
            "--currency=USD",
            "--map=attributes.fraud=is_fraud");
    assertThat(trial.column("longitude")).containsExactly("-82.25");
    assertThat(trial.items().get(0).get("attributes").toString()).isEqualTo("{\"fraud\":\"1\"}");
    assertThat(trial.printed())
        .contains(
            "Not stored: unix_time, lat, long, dob",
            "occurredAt from trans_date, not from unix_time");
  }

  @Test
  void readsDebitsCreditsConstantsAndOtherWords() throws IOException {
    TrialImport trial =
        trial(
            """
            Datum;Af;Bij;Kanaal
            2026-03-01;-5,00;;POS
            2026-03-02;-6,00;0,00;Moto
            2026-03-03;;7,00;
            2026-03-04;8,00;;
            2026-03-05;-1,00;1,00;
            2026-03-06;-1,00;;fax
            """,
            "--set=card=k",
            "--currency=EUR",
            "--map=occurredAt=Datum",
            "--map=debit=Af",
            "--map=credit=Bij",
            "--map=channel=Kanaal",
            "--value=channel:moto=online");
    assertThat(trial.column("type")).containsExactly("purchase", "purchase", "refund", "refund");
    assertThat(trial.column("channel")).containsExactly("in-person", "online", "", "");
    assertThat(trial.reasons())
        .hasSize(2)
        .anyMatch(r -> r.contains("both"))
        .anyMatch(r -> r.contains("--value channel:"));
  }

  @Test
  void holdsTheTypeAgainstTheSign() throws IOException {
    String header = "card;date;amount;currency;type\n";
    TrialImport trial =
        trial(
            header
                + "k;2026-03-01;5;EUR;Sale\nk;2026-03-01;5;EUR;Refund\nk;2026-03-01;-5;EUR;Void\nk;2026-03-01;-5;EUR;Sale\n");
    assertThat(trial.column("type")).containsExactly("purchase", "refund", "reversal");
    assertThat(trial.reasons()).singleElement().asString().startsWith("5: the type is purchase");
    assertThat(trial(header + "k;2026-03-01;5;EUR;Visa\n").failure()).contains("--map type=");
  }

  @Test
  void namesMistakesInOptions() throws IOException {
    assertThat(amounts("EUR", "1", "--map=card=pan").failure()).contains("\"pan\"", "\"currency\"");
    assertThat(amounts("EUR", "1", "--map=colour=card").failure()).contains("no field \"colour\"");
    assertThat(amounts("EUR", "1", "--map=card").failure()).contains("FIELD=COLUMN");
    assertThat(amounts("EUR", "1", "--currency=euro").failure()).contains("ISO 4217");
  }

  @Test
  void keepsCardSecretsOutOfEverythingButTheCardField() throws IOException {
    TrialImport trial =
        trial(
            """
            card,date,amount,currency,description,CVV2
            4111 1111 1111 1234,2026-03-01,1,EUR,"card 4111-1111-1111-1234, order 98765432109876",737
            4111 1111 1111 1234,2026-03-01,4111111111111234,EUR,,737
            4111 1111 1111 1234,2999-03-01,1,EUR,,737
            4111 1111 1111 1234,2026-03-01,737
            """);
    assertThat(trial.column("description"))
        .containsExactly("card ************1234, order 98765432109876");
    assertThat(trial.rejects()).hasSize(3);
    assertThat(trial.rejects().toString())
        .contains("************1234")
        .doesNotContain("4111", "737");
    assertThat(trial.printed()).doesNotContain("4111 1", "41111");
  }
}
