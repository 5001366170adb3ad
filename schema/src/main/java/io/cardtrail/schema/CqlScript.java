package io.cardtrail.schema;

import java.util.ArrayList;
import java.util.List;

/**
 * CQL text cut at the semicolons that stand outside quotes and comments, with comments removed.
 *
 * @param statements those that a semicolon ended
 * @param rest what follows the last of them; empty if that is only space and comments
 */
public record CqlScript(List<String> statements, String rest) {

  public static CqlScript parse(String text) {
    List<String> statements = new ArrayList<>();
    StringBuilder current = new StringBuilder();
    int at = 0;
    while (at < text.length()) {
      int end = endOfToken(text, at);
      if (end < 0) {
        current.append(text, at, text.length());
        break;
      }
      if (text.charAt(at) == ';') {
        if (!current.toString().isBlank()) {
          statements.add(current.toString().strip());
        }
        current.setLength(0);
      } else if (isLineComment(text, at) || text.startsWith("/*", at)) {
        current.append(' ');
      } else {
        current.append(text, at, end);
      }
      at = end;
    }
    return new CqlScript(List.copyOf(statements), current.toString().strip());
  }

  /** Every statement, taking the end of the text as a semicolon. */
  public List<String> all() {
    List<String> all = new ArrayList<>(statements);
    if (!rest.isEmpty()) {
      all.add(rest);
    }
    return all;
  }

  /** The end of the quotation, comment or single character here; -1 if it is not closed. */
  private static int endOfToken(String text, int at) {
    if (isLineComment(text, at)) {
      int newline = text.indexOf('\n', at);
      return newline < 0 ? text.length() : newline;
    }
    // A doubled quote inside a quotation reads as two quotations, which cuts the text the same.
    for (String opening : List.of("'", "\"", "$$", "/*")) {
      if (text.startsWith(opening, at)) {
        String closing = opening.equals("/*") ? "*/" : opening;
        int found = text.indexOf(closing, at + opening.length());
        return found < 0 ? -1 : found + closing.length();
      }
    }
    return at + 1;
  }

  private static boolean isLineComment(String text, int at) {
    return text.startsWith("--", at) || text.startsWith("//", at);
  }
}
