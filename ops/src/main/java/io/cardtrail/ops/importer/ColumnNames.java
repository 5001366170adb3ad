package io.cardtrail.ops.importer;

import com.google.common.base.Splitter;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The names that files commonly give to each field, as {@link CellText#key} leaves them. */
final class ColumnNames {
  /** Columns that make up a time together. */
  static final List<String> DATE_PARTS = List.of("year", "month", "day");

  private static final Set<String> KNOWN =
      Stream.concat(
              DATE_PARTS.stream(),
              Arrays.stream(Field.values()).flatMap(f -> ranks(f).stream()).flatMap(List::stream))
          .collect(Collectors.toUnmodifiableSet());

  private ColumnNames() {}

  static boolean isKnown(String column) {
    return KNOWN.contains(CellText.key(column));
  }

  /**
   * Names in order of rank. Those of one rank are equally likely to mean the field. A later rank
   * often means something else, such as a posting date or the holder's home, and is taken only for
   * want of better.
   */
  static List<List<String>> ranks(Field field) {
    return Splitter.on(" | ")
        .splitToStream(names(field))
        .map(Splitter.on(' ')::splitToList)
        .toList();
  }

  private static String names(Field field) {
    return switch (field) {
      case ID -> "transactionid transid txnid txid trxid transnum transactionnumber | id";
      case CARD ->
          "card cardid cardnumber cardnum cardno cardtoken ccnum ccnumber creditcard"
              + " creditcardnumber pan maskedpan";
      case OCCURRED_AT ->
          "occurredat timestamp datetime date time ts eventtime eventtimestamp transactiondate"
              + " transactiontime transactiondatetime transactiontimestamp transdate transtime"
              + " transdatetranstime txndate txntime txdate txtime txdatetime purchasedate"
              + " | unixtime epoch createdat | postdate posteddate postingdate bookingdate";
      case AMOUNT ->
          "amount amt transactionamount transactionamt transamount txnamount txamount"
              + " amountminor amountcents | amountvalue";
      case DEBIT -> "debit debitamount moneyout paidout";
      case CREDIT -> "credit creditamount moneyin paidin";
      case CURRENCY -> "currency currencycode ccy transactioncurrency amountcurrency";
      case TYPE -> "transactiontype txntype txtype | type";
      case STATUS -> "transactionstatus authstatus | status";
      case CHANNEL -> "channel transactionchannel | entrymode usechip";
      case RELATED_ID -> "relatedid originaltransactionid";
      case MERCHANT_ID -> "merchantid merchid";
      case MERCHANT_NAME -> "merchantname | merchant payee";
      case MERCHANT_CATEGORY ->
          "merchantcategory | mcc merchantcategorycode merchantmcc | category";
      case TERMINAL_ID -> "terminalid | terminal";
      case CUSTOMER_ID -> "customerid userid clientid | customer user";
      case DESCRIPTION -> "description | memo narrative details";
      case COUNTRY -> "merchantcountry merchantcountrycode | countrycode | country";
      case LATITUDE -> "merchantlatitude merchantlat merchlat | latitude lat";
      case LONGITUDE ->
          "merchantlongitude merchantlong merchantlon merchantlng merchlong merchlon"
              + " | longitude long lon lng";
      case ATTRIBUTES -> "attributes";
      case RECORDED_AT -> "recordedat";
    };
  }
}
