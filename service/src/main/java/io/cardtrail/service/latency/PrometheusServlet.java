package io.cardtrail.service.latency;

import com.codahale.metrics.MetricRegistry;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Every metric of a registry in Prometheus's text format. */
final class PrometheusServlet extends HttpServlet {
  private final MetricRegistry metrics;

  PrometheusServlet(MetricRegistry metrics) {
    this.metrics = metrics;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    response.setContentType(PrometheusTextFormatWriter.CONTENT_TYPE);
    PrometheusTextFormatWriter.create()
        .write(response.getOutputStream(), PrometheusFamilies.of(metrics));
  }
}
