package io.cardtrail.service.latency;

import com.google.common.base.Splitter;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A metric's name with labels. Dropwizard's registry has none, so they ride in the name the way
 * Graphite spells them: {@code cardtrail.requests;operation=read;mode=local}.
 */
record MetricName(String base, Map<String, String> labels) {

  static MetricName of(String base) {
    return new MetricName(base, Map.of());
  }

  static MetricName parse(String text) {
    int end = text.indexOf(';');
    if (end < 0) {
      return of(text);
    }
    return new MetricName(
        text.substring(0, end),
        Splitter.on(';').withKeyValueSeparator('=').split(text.substring(end + 1)));
  }

  MetricName with(String label, String value) {
    Map<String, String> more = new LinkedHashMap<>(labels);
    more.put(label, value.replace(';', '_').replace('=', '_'));
    return new MetricName(base, more);
  }

  String text() {
    StringBuilder text = new StringBuilder(base);
    labels.forEach((label, value) -> text.append(';').append(label).append('=').append(value));
    return text.toString();
  }
}
