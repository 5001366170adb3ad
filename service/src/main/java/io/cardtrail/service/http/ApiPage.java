package io.cardtrail.service.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dropwizard.core.setup.Environment;
import io.dropwizard.servlets.assets.AssetServlet;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletResponse;
import java.util.EnumSet;

/** Swagger UI on the OpenAPI description, at {@code /api/}. It needs no key. */
final class ApiPage {
  private static final String PAGE = "/io/cardtrail/service/http/page";
  private static final String SWAGGER_UI = "/META-INF/resources/webjars/swagger-ui/5.35.1";

  /** The page is given API keys, so it may run only its own files and talk only to this service. */
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline';"
          + " img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none';"
          + " frame-ancestors 'none'";

  private ApiPage() {}

  static void install(Environment environment) {
    environment
        .servlets()
        .addServlet("api-page", new AssetServlet(PAGE, "/api", "index.html", UTF_8))
        .addMapping("/api/*");
    for (String file : new String[] {"swagger-ui.css", "swagger-ui-bundle.js"}) {
      environment
          .servlets()
          .addServlet(file, new AssetServlet(SWAGGER_UI, "/api", null, UTF_8))
          .addMapping("/api/" + file);
    }
    Filter rules =
        (request, response, chain) -> {
          ((HttpServletResponse) response).setHeader("Content-Security-Policy", POLICY);
          chain.doFilter(request, response);
        };
    environment
        .servlets()
        .addFilter("api-page-headers", rules)
        .addMappingForUrlPatterns(EnumSet.of(DispatcherType.REQUEST), true, "/api/*");
  }
}
