package io.cardtrail.ops.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AlertRulesTest {
  static final Path DIRECTORY = Path.of("prometheus");
  static final Path MANUAL = Path.of("..", "docs", "monitoring.md");

  @ParameterizedTest
  @ValueSource(strings = {"check config prometheus.yml", "test rules alerts-test.yml"})
  void promtoolPasses(String arguments) throws Exception {
    Process promtool =
        new ProcessBuilder(("promtool " + arguments).split(" ", -1))
            .directory(DIRECTORY.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(promtool.getInputStream().readAllBytes(), UTF_8);
    assertThat(promtool.waitFor()).as(output).isZero();
  }

  @Test
  void everyAlertHasATestAndALineInTheManual() throws Exception {
    List<String> alerts = find("alert: Cardtrail(\\w+)", DIRECTORY.resolve("alerts.yml"));

    assertThat(find("alertname=\"Cardtrail(\\w+)", DIRECTORY.resolve("alerts-test.yml")))
        .isNotEmpty()
        .hasSameElementsAs(alerts);
    assertThat(find("`(\\w+)` \\| (?:critical|warning)", MANUAL)).hasSameElementsAs(alerts);
  }

  /** The first group of each match in a file. */
  static List<String> find(String regex, Path file) throws Exception {
    return Pattern.compile(regex)
        .matcher(Files.readString(file))
        .results()
        .map(match -> match.group(1))
        .toList();
  }
}
