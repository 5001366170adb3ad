package io.cardtrail.ops.shell;

import com.datastax.oss.driver.api.core.CqlSession;
import io.cardtrail.ops.CommandFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** The shell at a terminal: line editing, history, and a pause after each page. */
final class Prompt {
  /** Quoted text with enough digits for a card number, or a statement that sets a password. */
  private static final Pattern SENSITIVE =
      Pattern.compile("(?i)'(?:[ .-]*+\\d){11,19}[ .-]*+'|\\bpassword\\b");

  private final LineReader statements;
  private final LineReader answers;
  private final Terminal terminal;

  Prompt(Terminal terminal, Path history) throws IOException {
    if (Files.notExists(history)) {
      Files.createFile(
          history,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    }
    this.terminal = terminal;
    this.answers = LineReaderBuilder.builder().terminal(terminal).build();
    this.statements =
        LineReaderBuilder.builder()
            .terminal(terminal)
            .parser(Prompt::parse)
            .history(new DiscreetHistory())
            .variable(LineReader.HISTORY_FILE, history)
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P . ")
            // In CQL, ! and \ are ordinary characters.
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
            .build();
  }

  static void converse(CqlSession session, Path history) throws IOException {
    try (Terminal terminal = TerminalBuilder.builder().system(true).build()) {
      new Prompt(terminal, history).converse(session);
    }
  }

  void converse(CqlSession session) {
    Shell shell = new Shell(session, terminal.writer(), this::wantsNextPage);
    terminal.writer().println("Connected to " + shell.datacenter() + ". HELP lists the commands.");
    boolean open = true;
    while (open) {
      try {
        open = shell.run(statements.readLine(shell.keyspace() + "@" + shell.datacenter() + "> "));
      } catch (CommandFailure e) {
        terminal.writer().println(e.getMessage());
      } catch (UserInterruptException e) {
        // Ctrl-C drops the statement that was being typed or paged.
      } catch (EndOfFileException e) {
        open = false;
      }
    }
  }

  private boolean wantsNextPage() {
    return answers.readLine("Enter for more, q to stop: ").isBlank();
  }

  private static ParsedLine parse(String lines, int cursor, Parser.ParseContext context) {
    if (context == Parser.ParseContext.ACCEPT_LINE && !Shell.isComplete(lines)) {
      throw new EOFError(-1, cursor, "a statement ends with a semicolon");
    }
    return new DefaultParser().parse(lines, cursor, Parser.ParseContext.COMPLETE);
  }

  private static final class DiscreetHistory extends DefaultHistory {
    @Override
    public void add(Instant time, String line) {
      if (!SENSITIVE.matcher(line).find()) {
        super.add(time, line);
      }
    }
  }
}
