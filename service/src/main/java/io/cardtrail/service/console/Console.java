package io.cardtrail.service.console;

import io.dropwizard.core.setup.Environment;
import io.dropwizard.servlets.assets.AssetServlet;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;

/**
 * The page at {@code /} and its files under {@code /console/}. They are static and need no key: the
 * page asks for one and reads everything through the public API.
 */
public final class Console {
  private static final String ASSETS = "/io/cardtrail/service/console/assets";
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist";

  private Console() {}

  public static void install(Environment environment) {
    // In the servlet specification, the empty pattern is the root and nothing else.
    serve(environment, "console-page", ASSETS, "/", "");
    serve(environment, "console-files", ASSETS, "/console", "/console/*");
    serve(environment, "console-charts", UPLOT, "/console/uplot", "/console/uplot/*");
    environment
        .servlets()
        .addServlet("console-currencies", new CurrencyDigitsServlet(environment.getObjectMapper()))
        .addMapping("/console/currencies.json");
  }

  private static void serve(
      Environment environment, String name, String resources, String uri, String pattern) {
    environment
        .servlets()
        .addServlet(name, new AssetServlet(resources, uri, "index.html", StandardCharsets.UTF_8))
        .addMapping(pattern);
    environment
        .servlets()
        .addFilter(name + "-headers", new BrowserRules())
        .addMappingForServletNames(EnumSet.of(DispatcherType.REQUEST), true, name);
  }

  /** The page holds an API key, so it may run only its own files and talk only to this service. */
  private static final class BrowserRules extends HttpFilter {
    private static final String POLICY =
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
            + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
            + " require-trusted-types-for 'script'";

    @Override
    protected void doFilter(
        HttpServletRequest request, HttpServletResponse response, FilterChain chain)
        throws IOException, ServletException {
      response.setHeader("Content-Security-Policy", POLICY);
      response.setHeader("X-Content-Type-Options", "nosniff");
      response.setHeader("Referrer-Policy", "no-referrer");
      response.setHeader("Cache-Control", "no-cache");
      chain.doFilter(request, response);
    }
  }
}
