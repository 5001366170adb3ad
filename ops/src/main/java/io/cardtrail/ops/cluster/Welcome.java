package io.cardtrail.ops.cluster;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** What {@code up} prints when it is ready: where things are, and requests to paste. */
final class Welcome {
  private Welcome() {}

  static String text(LocalCluster cluster, boolean hasSamples, Instant now) {
    List<String> names = cluster.shape().datacenters();
    StringBuilder text = new StringBuilder("\n");
    for (String name : names) {
      text.append(
          "%s  API and console %s/   admin %s/\n"
              .formatted(name, cluster.url(name), cluster.adminUrl(name)));
    }
    String curl =
        "curl -H \"Authorization: Bearer $KEY\""
            + (cluster.shape().tls() ? " --cacert " + quoted(cluster.certificates().pem()) : "");
    String card = hasSamples ? SampleCards.EVERYDAY : "card_1";
    return text
        + """

        Store a transaction in %1$s, then read its card and the card's features in %2$s:

          KEY=$(cat %3$s)
          %4$s -H 'Content-Type: application/json' %5$s/v1/transactions \\
            -d '{"id":"t%9$d","card":"%7$s","occurredAt":"%8$s","amount":1299,"currency":"EUR"}'
          %4$s '%6$s/v1/cards/%7$s/transactions?limit=3'
          %4$s %6$s/v1/cards/%7$s/features
        """
            .formatted(
                names.get(0),
                names.get(1),
                quoted(cluster.secrets().dir().resolve(Secrets.API_KEY)),
                curl,
                cluster.url(names.get(0)),
                cluster.url(names.get(1)),
                card,
                now.truncatedTo(ChronoUnit.SECONDS),
                now.getEpochSecond())
        + (hasSamples ? "\nSample cards: " + String.join(", ", SampleCards.CARDS) + "." : "");
  }

  private static String quoted(Object word) {
    return "'" + word.toString().replace("'", "'\\''") + "'";
  }
}
