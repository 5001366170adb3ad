package io.cardtrail.service.console;

import static io.cardtrail.service.console.Browser.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cardtrail.service.domain.CardTokens;
import io.cardtrail.service.domain.Conflict;
import io.cardtrail.service.domain.DeadLetter;
import io.cardtrail.service.domain.Recorded;
import io.cardtrail.service.domain.Transaction;
import io.cardtrail.service.http.ApiKeys;
import io.cardtrail.service.http.Front;
import io.cardtrail.service.http.Limits;
import io.cardtrail.service.json.Timestamps;
import io.cardtrail.service.json.TransactionJson;
import io.dropwizard.core.Application;
import io.dropwizard.core.Configuration;
import io.dropwizard.core.server.DefaultServerFactory;
import io.dropwizard.core.setup.Environment;
import io.dropwizard.jetty.HttpConnectorFactory;
import io.dropwizard.request.logging.LogbackAccessRequestLogFactory;
import io.dropwizard.testing.DropwizardTestSupport;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The console in real Chromium, through the real API, over a staged core. */
class ConsoleTest {
  private static final String ADMIN_KEY = "admin-key-0123456789";
  private static final String READ_KEY = "read-key-0123456789";
  private static final String MARKUP = "<img src=x onerror=alert(1)><b>Café &amp; 茶</b>";
  private static final long NOW = System.currentTimeMillis();
  private static final CardTokens TOKENS = new CardTokens("k".repeat(32));
  private static final StagedCore CORE = new StagedCore();

  @TempDir static Path directory;
  private static DropwizardTestSupport<Configuration> service;
  private static Browser browser;

  public static final class StagedService extends Application<Configuration> {
    @Override
    public void run(Configuration configuration, Environment environment) {
      ApiKeys keys = new ApiKeys(directory.resolve("keys"));
      Front.Settings settings =
          new Front.Settings(TOKENS, keys, Duration.ofMillis(120), Limits.DEFAULT);
      Front.install(environment, settings, CORE, CORE);
      Console.install(environment);
    }
  }

  @BeforeAll
  static void start() throws Exception {
    Files.writeString(
        directory.resolve("keys"), ADMIN_KEY + " read,admin\n" + READ_KEY + " read\n");
    service = startService(0);
    browser = new Browser();
  }

  private static DropwizardTestSupport<Configuration> startService(int port) throws Exception {
    LogbackAccessRequestLogFactory noRequestLog = new LogbackAccessRequestLogFactory();
    noRequestLog.setAppenders(List.of());
    DefaultServerFactory server = new DefaultServerFactory();
    server.setApplicationConnectors(List.of(onLoopback(port)));
    server.setAdminConnectors(List.of(onLoopback(0)));
    server.setRequestLogFactory(noRequestLog);
    Configuration configuration = new Configuration();
    configuration.setServerFactory(server);
    var started = new DropwizardTestSupport<>(StagedService.class, configuration);
    started.before();
    return started;
  }

  private static HttpConnectorFactory onLoopback(int port) {
    HttpConnectorFactory connector = new HttpConnectorFactory();
    connector.setBindHost("127.0.0.1");
    connector.setPort(port);
    return connector;
  }

  @AfterAll
  static void stop() {
    try (Browser closing = browser) {
      service.after();
    }
  }

  @BeforeEach
  void open() {
    CORE.beHealthy();
    CORE.conflicts.clear();
    CORE.deadLetters.clear();
    browser.open(origin() + "/");
  }

  @AfterEach
  void thePageRanCleanlyAndAskedNoOtherHost() {
    assertThat(browser.errors()).isEmpty();
    assertThat(requestedUrls()).isNotEmpty().allMatch(url -> url.startsWith(origin() + "/"));
  }

  @Test
  void asksForAKeyUntilOneWorksAndKeepsItUntilToldToForget() {
    signIn("ключ");
    sees("#key-problem", "ASCII");
    signIn("not-the-key-0123456789");
    sees("#key-problem", "refused this key");

    signIn(READ_KEY);
    sees("#tiles", "dc1 (local)", "3 of 3 nodes up", "250 ms", "0 waiting");
    browser.reload();
    sees("#tiles", "dc1 (local)");
    assertThat(requestedUrls()).noneMatch(url -> url.contains(READ_KEY));

    browser.click("#forget-key");
    sees("#sign-in", "API key");
    assertThat(browser.run("return sessionStorage.length + localStorage.length")).isEqualTo(0L);
  }

  @Test
  void followsAFailoverAndABlackout() {
    signIn(READ_KEY);
    sees("#tiles", "dc1 (local)");
    assertThat(pixelsIn("#latency-chart", "failover")).isZero();

    CORE.failOver(MARKUP);
    lookUp("card_unknown");
    sees("#card-summary", "No transactions", "dc2 (failover)");
    browser.click("a[href='#overview']");
    sees("#tiles", "dc2 (failover)", "down", "1 of 3 nodes up", "no quorum");
    sees("#events", "failover: dc1 → dc2", MARKUP);
    sees("#series", "read\tdc2\tfailover\t1\t");
    eventually(() -> assertThat(pixelsIn("#latency-chart", "failover")).isPositive());
    eventually(() -> assertThat(pixelsIn("#curve-chart", "failover")).isPositive());
    assertThat(browser.run("return document.getElementById('latency-chart').ariaLabel").toString())
        .contains("2 requests failover", "failover: dc1 → dc2");

    CORE.blackOut(1200);
    sees("#tiles", "no datacenter", "1,200 waiting", "The oldest for 7.0 s");
    lookUp("card_unknown");
    sees("#card-problem", "No datacenter can answer");
  }

  @Test
  void saysWhenTheServiceIsUnreachableAndRecoversByItself() throws Exception {
    signIn(READ_KEY);
    sees("#over-budget", "120 ms");
    int port = service.getLocalPort();

    service.after();
    try {
      sees("#connection", "The service is unreachable", "The overview is from");
    } finally {
      service = startService(port);
    }
    eventually(() -> assertThat(browser.texts("#connection")).isEmpty());
    sees("#tiles", "dc1 (local)");
  }

  @Test
  void showsACardByItsNumberWithTextAsTextAndMoneyExact() {
    String token = TOKENS.tokenOf("4111111111111111");
    ObjectNode marked = fields(token, "c", 1, 1_234_567, "IQD").put("merchantName", MARKUP);
    marked.put("latitude", 40.7).put("longitude", -74.0).putObject("attributes").put("<i>", MARKUP);
    CORE.newestFirstByCard.put(
        token,
        List.of(
            row(marked),
            row(fields(token, "b", 11, 1500, "JPY").put("latitude", 51.5).put("longitude", -0.1)),
            row(fields(token, "a", 20, 5, "EUR").put("status", "declined"))));
    signIn(READ_KEY);

    lookUp("4111 1111 1111 1111");
    sees("#card-summary", "3 transactions", "dc1 (local)");
    sees("#rows", "1,234.567 IQD", "1,500 JPY", "0.05 EUR", MARKUP);
    sees("#selected", "attributes.<i>\t" + MARKUP);
    sees("#features", "Impossible travel", "10 min, from b to c", "Declined\t1");
    assertThat(pixelsIn("#card-chart", "failed")).isPositive();
    assertThat(browser.run("return document.getElementById('card-name').value")).isEqualTo(token);

    browser.press("#viewport", Keys.ARROW_DOWN);
    sees("#selected", "id\tb");

    lookUp("Visa 4111 1111 1111 1111");
    eventually(() -> assertThat(browser.text("#card-problem")).isNotEmpty());
    assertThat(browser.texts("#card-result")).isEmpty();
    assertThat(requestedUrls()).noneMatch(url -> url.contains("1111%20") || url.contains("41111"));
  }

  @Test
  void reachesEveryRowOfALargeCardWithFewInThePage() {
    CORE.newestFirstByCard.put(
        "card_large",
        IntStream.range(0, 50_001)
            .mapToObj(
                i ->
                    Transaction.purchase(
                        "row-" + i, "card_large", NOW - i * 40_000L, 999_999_999_999L, "EUR"))
            .map(transaction -> new Recorded(transaction, NOW, 0))
            .toList());
    signIn(READ_KEY);

    lookUp("card_large");
    sees("#card-summary", "50,000 transactions, and more before them");
    sees("#features", "500,009,999,999,499.99 EUR");
    browser.run("document.getElementById('viewport').scrollTop = 1e9");
    sees("#rows", "row-49999");
    assertThat(browser.texts("#rows .row")).hasSizeBetween(15, 60);

    browser.click("#card-chart .u-over");
    assertThat(browser.text("#selected")).containsPattern("row-2\\d{4}");

    browser.type("#filter", "ROW-31337");
    sees("#match-count", "1 of 50,000");
    sees("#selected", "row-31337");

    browser.click("#older");
    sees("#card-summary", "1 older transaction.");
    sees("#rows", "row-50000");
    assertThat(browser.texts("#older")).isEmpty();
  }

  @Test
  void comparesConflictsPageByPageAndAcknowledgesThem() {
    for (int i = 100; i <= 150; i++) {
      String id = "t:*=" + i;
      Recorded kept = row(fields("card_1", id, 1, 100, "EUR").put("description", MARKUP));
      Recorded rival = row(fields("card_1", id, 1, 250, "EUR").put("description", MARKUP));
      CORE.conflicts.add(new Conflict("card_1", id, kept, List.of(rival)));
    }
    signIn(ADMIN_KEY);
    browser.click("a[href='#review']");
    sees("#conflicts", "t:*=100 of card_1", MARKUP);

    browser.click("#conflicts > p > button");
    sees("#conflicts", "t:*=150");
    assertThat(browser.texts("#conflicts .differs")).containsExactly("amount\t1.00 EUR\t2.50 EUR");
    browser.click("#conflicts article button");
    sees("#conflicts", "No more.");
    assertThat(CORE.conflicts).extracting(Conflict::id).hasSize(50).doesNotContain("t:*=150");
  }

  @Test
  void retriesADeadLetterAndDiscardsOneOnlyAfterAsking() {
    CORE.deadLetters.add(new DeadLetter(1, row(fields("card_1", "a", 1, 1, "EUR")), MARKUP, NOW));
    CORE.deadLetters.add(new DeadLetter(2, row(fields("card_1", "b", 1, 1, "EUR")), "big", NOW));
    signIn(ADMIN_KEY);
    browser.click("a[href='#review']");
    sees("#dead-letters", "a of card_1", MARKUP);

    browser.click("#dead-letters button:last-child");
    browser.answerDialog(false);
    browser.click("#dead-letters button:first-child");
    eventually(() -> assertThat(browser.texts("#dead-letters h3")).containsExactly("b of card_1"));
    assertThat(CORE.retried).containsExactly(1L);

    browser.click("#dead-letters button:last-child");
    browser.answerDialog(true);
    sees("#dead-letters", "None.");
  }

  @Test
  void aReadKeyIsToldWhichScopeItLacksAndStaysSignedIn() {
    signIn(READ_KEY);
    browser.click("a[href='#review']");
    sees("#conflicts .problem", "admin");
    assertThat(browser.texts("#sign-in")).isEmpty();
  }

  private static String origin() {
    return "http://127.0.0.1:" + service.getLocalPort();
  }

  private static void signIn(String key) {
    browser.type("#key", key, Keys.ENTER);
  }

  private static void lookUp(String card) {
    browser.click("a[href='#card']");
    sees("#card-form", "Show");
    browser.type("#card-name", card, Keys.ENTER);
  }

  private static void sees(String selector, String... texts) {
    eventually(() -> assertThat(browser.text(selector)).contains(texts));
  }

  private static List<String> requestedUrls() {
    return browser.strings("return performance.getEntriesByType('resource').map(e => e.name)");
  }

  /** How much of a chart is drawn in one of the style sheet's colours. */
  private static long pixelsIn(String chart, String tone) {
    String script =
        """
        const canvas = document.querySelector(arguments[0] + ' canvas');
        const hex = getComputedStyle(canvas).getPropertyValue('--' + arguments[1]);
        const rgb = hex.match(/\\w\\w/g).map(pair => parseInt(pair, 16));
        const {data} = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        return data.filter((_, at) => at % 4 === 0 && data[at + 3] > 127
            && rgb.every((value, i) => Math.abs(data[at + i] - value) < 4)).length;
        """;
    return (Long) browser.run(script, chart, tone);
  }

  private static ObjectNode fields(
      String card, String id, int minutesAgo, long amount, String currency) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("id", id)
        .put("card", card)
        .put("occurredAt", Timestamps.format(NOW - minutesAgo * 60_000L))
        .put("amount", amount)
        .put("currency", currency)
        .put("type", "purchase")
        .put("status", "approved");
  }

  /** The fields must be in the stored order, which ends with recordedAt. */
  private static Recorded row(ObjectNode fields) {
    fields.put("recordedAt", Timestamps.format(NOW));
    byte[] json = fields.toString().getBytes(UTF_8);
    return TransactionJson.read(json, 0, json.length, 0);
  }
}
