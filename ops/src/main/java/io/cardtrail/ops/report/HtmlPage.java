package io.cardtrail.ops.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.html.HtmlEscapers;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A report in one file, with no script and nothing to load. All text is escaped here. */
public final class HtmlPage {
  private final String title;
  private final StringBuilder body = new StringBuilder();

  public HtmlPage(String title) {
    this.title = title;
    element("h1", title);
  }

  public HtmlPage heading(String text) {
    return element("h2", text);
  }

  public HtmlPage paragraph(String text) {
    return element("p", text);
  }

  /** A line in green or red. Its words should say which, for readers who cannot tell. */
  public HtmlPage verdict(boolean passed, String text) {
    body.append("<p class=\"%s\">%s</p>\n".formatted(passed ? "passed" : "failed", escape(text)));
    return this;
  }

  /** The first column is aligned as text, the others as numbers. */
  public HtmlPage table(List<String> header, List<List<String>> rows) {
    body.append("<table>\n");
    row("th", header);
    rows.forEach(cells -> row("td", cells));
    body.append("</table>\n");
    return this;
  }

  public HtmlPage chart(LineChart chart) {
    body.append(chart.svg());
    return this;
  }

  public void write(Path file) throws IOException {
    String style = Resources.toString(Resources.getResource(HtmlPage.class, "report.css"), UTF_8);
    Path directory = file.toAbsolutePath().getParent();
    if (directory != null) {
      Files.createDirectories(directory);
    }
    Files.writeString(
        file,
        """
        <!doctype html>
        <html lang="en">
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>%s</title>
        <style>
        %s</style>
        %s</html>
        """
            .formatted(escape(title), style, body));
  }

  private void row(String cellTag, List<String> cells) {
    body.append("<tr>");
    cells.forEach(cell -> element(cellTag, cell));
    body.append("</tr>\n");
  }

  private HtmlPage element(String tag, String text) {
    body.append("<%s>%s</%s>\n".formatted(tag, escape(text), tag));
    return this;
  }

  static String escape(String text) {
    return HtmlEscapers.htmlEscaper().escape(text);
  }
}
