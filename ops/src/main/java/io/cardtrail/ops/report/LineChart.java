package io.cardtrail.ops.report;

import static io.cardtrail.ops.report.HtmlPage.escape;

import com.google.errorprone.annotations.FormatMethod;
import java.util.List;
import java.util.Locale;

/** Lines over two axes, drawn as SVG in the order of the calls. */
public final class LineChart {
  private static final int WIDTH = 920;
  private static final int HEIGHT = 360;
  private static final int LEFT = 70;
  private static final int RIGHT = 750;
  private static final int TOP = 15;
  private static final int BOTTOM = 310;
  private static final int TEXT_HEIGHT = 16;

  /** Told apart with any common colour blindness. */
  private static final List<String> COLOURS =
      List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000");

  /** A point in the axes' units. A {@code y} of NaN breaks the line. */
  public record Point(double x, double y) {}

  private final Axis horizontal;
  private final Axis vertical;
  private final StringBuilder shapes = new StringBuilder();
  private int lines;
  private int markers;

  public LineChart(Axis horizontal, Axis vertical) {
    this.horizontal = horizontal;
    this.vertical = vertical;
    for (Axis.Tick tick : horizontal.ticks()) {
      rule("grid", x(tick.value()), TOP, x(tick.value()), BOTTOM);
      text("middle", x(tick.value()), BOTTOM + TEXT_HEIGHT, tick.label());
    }
    for (Axis.Tick tick : vertical.ticks()) {
      rule("grid", LEFT, y(tick.value()), RIGHT, y(tick.value()));
      text("end", LEFT - 6, y(tick.value()) + 4, tick.label());
    }
    text("middle", (LEFT + RIGHT) / 2.0, HEIGHT - 8, horizontal.title());
    add("<g transform=\"rotate(-90)\">");
    text("middle", -(TOP + BOTTOM) / 2.0, TEXT_HEIGHT, vertical.title());
    add("</g>");
  }

  /** Draws a line in the next colour, and names it in the legend. */
  public LineChart line(String name, List<Point> points) {
    StringBuilder path = new StringBuilder();
    boolean joined = false;
    for (Point point : points) {
      boolean drawn = !Double.isNaN(point.y());
      if (drawn) {
        // "h0" shows a point that stands alone as a dot.
        String step = joined ? "L%.1f %.1f" : "M%.1f %.1fh0";
        path.append(String.format(Locale.ROOT, step, x(point.x()), y(point.y())));
      }
      joined = drawn;
    }
    String colour = COLOURS.get(lines % COLOURS.size());
    int legend = TOP + 6 + lines++ * TEXT_HEIGHT;
    add("<path class=\"line\" stroke=\"%s\" d=\"%sM%d %dh18\"/>", colour, path, RIGHT + 14, legend);
    text("start", RIGHT + 38, legend + 4, name);
    return this;
  }

  /** Marks a moment with a labelled upright line. */
  public LineChart marker(double at, String label) {
    rule("marker", x(at), TOP, x(at), BOTTOM);
    text("start", x(at) + 4, TOP + (1 + markers++ % 6) * TEXT_HEIGHT, label);
    return this;
  }

  /** Marks a budget or a limit with a labelled level line. */
  public LineChart level(double at, String label) {
    rule("marker", LEFT, y(at), RIGHT, y(at));
    text("end", RIGHT - 4, y(at) - 4, label);
    return this;
  }

  /** Shades a span of the horizontal axis. */
  public LineChart band(double from, double to, String label) {
    add(
        "<rect class=\"band\" x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\"/>",
        x(from), TOP, x(to) - x(from), BOTTOM - TOP);
    text("middle", (x(from) + x(to)) / 2, BOTTOM - 6, label);
    return this;
  }

  String svg() {
    String label = escape(vertical.title() + " by " + horizontal.title());
    return "<svg viewBox=\"0 0 %s %s\" role=\"img\" aria-label=\"%s\">\n%s</svg>\n"
        .formatted(WIDTH, HEIGHT, label, shapes);
  }

  private double x(double value) {
    return LEFT + horizontal.fraction(value) * (RIGHT - LEFT);
  }

  private double y(double value) {
    return BOTTOM - vertical.fraction(value) * (BOTTOM - TOP);
  }

  private void rule(String style, double x1, double y1, double x2, double y2) {
    add("<path class=\"%s\" d=\"M%.1f %.1fL%.1f %.1f\"/>", style, x1, y1, x2, y2);
  }

  private void text(String anchor, double x, double y, String text) {
    add("<text text-anchor=\"%s\" x=\"%.1f\" y=\"%.1f\">%s</text>", anchor, x, y, escape(text));
  }

  @FormatMethod
  private void add(String format, Object... values) {
    shapes.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
