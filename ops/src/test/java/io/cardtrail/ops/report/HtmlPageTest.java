package io.cardtrail.ops.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cardtrail.ops.report.LineChart.Point;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlPageTest {
  @Test
  void keepsTextAsText(@TempDir Path directory) throws IOException {
    String text = "\"><script>%s";
    LineChart chart =
        new LineChart(Axis.linear(text, 1), Axis.linear(text, 1))
            .line(text, List.of())
            .marker(0, text)
            .level(0, text)
            .band(0, 1, text);
    Path file = directory.resolve("new/report.html");
    new HtmlPage(text)
        .heading(text)
        .paragraph(text)
        .verdict(true, text)
        .table(List.of(text), List.of(List.of(text)))
        .chart(chart)
        .write(file);

    assertThat(Files.readString(file)).doesNotContain("<script").contains("&lt;script&gt;%s");
  }

  @Test
  void axesEncloseTheirValuesInRoundSteps() {
    assertThat(Axis.linear("s", 0.33).ticks())
        .extracting(Axis.Tick::label)
        .containsExactly("0", "0.05", "0.1", "0.15", "0.2", "0.25", "0.3", "0.35");
    Axis latency = Axis.logarithmic("ms", 0.4, 70);
    assertThat(latency.ticks())
        .extracting(Axis.Tick::label)
        .containsExactly("0.1", "1", "10", "100");
    assertThat(latency.fraction(1)).isCloseTo(1 / 3.0, within(1e-9));
    assertThat(latency.fraction(0)).isZero();
  }

  @Test
  void aMissingValueBreaksTheLine() {
    List<Point> points = List.of(new Point(0, 0), new Point(0.5, Double.NaN), new Point(1, 1));
    String svg = new LineChart(Axis.linear("x", 1), Axis.linear("y", 1)).line("a", points).svg();

    assertThat(svg).contains("M70.0 310.0h0M750.0 15.0h0").doesNotContain("NaN");
  }
}
