package io.cardtrail.ops.importer;

import com.google.common.base.Splitter;
import io.cardtrail.service.domain.Channel;
import io.cardtrail.service.domain.Spelled;
import io.cardtrail.service.domain.TransactionStatus;
import io.cardtrail.service.domain.TransactionType;
import java.util.Currency;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Other words and codes for the values of fields that take only certain ones. */
final class Words {
  private static final Map<Field, Map<String, String>> MEANINGS =
      Map.of(
          Field.TYPE,
          spellings(
              Map.of(
                  TransactionType.PURCHASE, "sale debit dr charge",
                  TransactionType.WITHDRAWAL, "atm atmwithdrawal cashwithdrawal cashadvance",
                  TransactionType.REFUND, "return credit cr",
                  TransactionType.REVERSAL, "void")),
          Field.STATUS,
          spellings(
              Map.of(
                  TransactionStatus.APPROVED,
                  "authorized authorised accepted success successful succeeded completed"
                      + " settled posted cleared",
                  TransactionStatus.DECLINED,
                  "decline denied refused rejected failed")),
          Field.CHANNEL,
          spellings(
              Map.of(
                  Channel.IN_PERSON,
                      "pos instore cardpresent chip swipe contactless chiptransaction"
                          + " swipetransaction",
                  Channel.ONLINE, "ecommerce ecom web internet onlinetransaction",
                  Channel.ATM, "cashmachine")),
          Field.COUNTRY,
          countries(),
          Field.CURRENCY,
          currencies());

  private Words() {}

  static boolean restrict(Field field) {
    return MEANINGS.containsKey(field);
  }

  /** Our spelling of a value. */
  static Optional<String> find(Field field, String word) {
    return Optional.ofNullable(MEANINGS.getOrDefault(field, Map.of()).get(CellText.key(word)));
  }

  static String unknown(Field field, String word) {
    return "%s %s is not known; say what it means with --value %s:WORD=VALUE"
        .formatted(field.text(), Masking.quote(word), field.text());
  }

  private static Map<String, String> spellings(Map<Spelled, String> otherWords) {
    Map<String, String> meanings = new HashMap<>();
    otherWords.forEach(
        (value, words) ->
            Splitter.on(' ')
                .split(value.text() + " " + words)
                .forEach(word -> meanings.put(CellText.key(word), value.text())));
    return meanings;
  }

  private static Map<String, String> countries() {
    Map<String, String> codes = new HashMap<>(Map.of("uk", "GB", "xk", "XK"));
    for (String code : Locale.getISOCountries()) {
      Locale country = new Locale("", code);
      codes.put(CellText.key(code), code);
      codes.put(CellText.key(country.getISO3Country()), code);
      codes.put(CellText.key(country.getDisplayCountry(Locale.ENGLISH)), code);
    }
    return codes;
  }

  private static Map<String, String> currencies() {
    Map<String, String> codes = new HashMap<>();
    for (Currency currency : Currency.getAvailableCurrencies()) {
      codes.put(CellText.key(currency.getCurrencyCode()), currency.getCurrencyCode());
    }
    // Card networks use the numeric codes. A few were reused, and those say too little.
    Currency.getAvailableCurrencies().stream()
        .filter(currency -> currency.getNumericCode() > 0)
        .collect(Collectors.groupingBy(Currency::getNumericCode))
        .forEach(
            (number, sharing) -> {
              if (sharing.size() == 1) {
                codes.put(number.toString(), sharing.get(0).getCurrencyCode());
                codes.put(
                    sharing.get(0).getNumericCodeAsString(), sharing.get(0).getCurrencyCode());
              }
            });
    return codes;
  }
}
