package io.cardtrail.service.console;

import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Currency;
import java.util.Map;
import java.util.TreeMap;

/** The decimal places of each ISO 4217 currency, for the page to show minor units as money. */
final class CurrencyDigitsServlet extends HttpServlet {
  private final ObjectMapper json;
  private final Map<String, Integer> digits = new TreeMap<>();

  CurrencyDigitsServlet(ObjectMapper json) {
    this.json = json;
    for (Currency currency : Currency.getAvailableCurrencies()) {
      // Gold and the like have no minor unit, which the JDK gives as -1.
      digits.put(currency.getCurrencyCode(), Math.max(0, currency.getDefaultFractionDigits()));
    }
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    response.setContentType("application/json");
    json.writeValue(response.getOutputStream(), digits);
  }
}
