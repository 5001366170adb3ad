package io.cardtrail.ops.shell;

import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DefaultConsistencyLevel;
import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.cql.ExecutionInfo;
import com.datastax.oss.driver.api.core.cql.QueryTrace;
import com.datastax.oss.driver.api.core.cql.ResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.cql.TraceEvent;
import com.datastax.oss.driver.api.core.loadbalancing.NodeDistance;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.cardtrail.ops.CommandFailure;
import io.cardtrail.schema.Coordinator;
import io.cardtrail.schema.CqlScript;
import io.cardtrail.schema.DriverErrors;
import io.cardtrail.schema.SchemaMismatch;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Runs CQL statements and the shell's own commands, and prints their results. */
final class Shell {
  private static final int MAX_PAGE_ROWS = 10_000;
  private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();
  private static final Set<String> ONE_LINERS =
      Set.of("HELP EXIT QUIT CONSISTENCY TRACING EXPAND PAGING DESC DESCRIBE".split(" ", -1));
  private static final String HELP =
      """
      End a CQL statement with a semicolon. These need none:
        DESCRIBE TABLES | TABLE name | KEYSPACE | KEYSPACES | CLUSTER
        CONSISTENCY [level]   show or set the consistency level
        TRACING [ON | OFF]    show what the nodes did for each statement
        EXPAND [ON | OFF]     a line for each column, and blobs in full
        PAGING [rows]         rows on a page
        HELP, EXIT
      """;

  private final CqlSession session;
  private final PrintWriter out;
  private final BooleanSupplier wantsNextPage;
  private DefaultConsistencyLevel consistency = DefaultConsistencyLevel.LOCAL_QUORUM;
  private boolean tracing;
  private boolean expanded;
  private int pageRows = 100;

  Shell(CqlSession session, PrintWriter out, BooleanSupplier wantsNextPage) {
    this.session = session;
    this.out = out;
    this.wantsNextPage = wantsNextPage;
  }

  /** Whether the lines so far can run, or a statement goes on in the next one. */
  static boolean isComplete(String lines) {
    String rest = CqlScript.parse(lines).rest();
    return rest.isEmpty() || ONE_LINERS.contains(words(rest).get(0));
  }

  String keyspace() {
    return session.getKeyspace().map(CqlIdentifier::asInternal).orElse("");
  }

  String datacenter() {
    return session.getMetadata().getNodes().values().stream()
        .filter(node -> node.getDistance() == NodeDistance.LOCAL)
        .map(node -> String.valueOf(node.getDatacenter()))
        .findAny()
        .orElse("");
  }

  /**
   * Runs statements up to the first that fails.
   *
   * @return false after EXIT
   * @throws CommandFailure with Cassandra's reason
   */
  boolean run(String script) {
    try {
      for (String statement : CqlScript.parse(script).all()) {
        List<String> words = words(statement);
        String argument = String.join(" ", words.subList(1, words.size()));
        switch (words.get(0)) {
          case "EXIT", "QUIT" -> {
            return false;
          }
          case "HELP" -> out.print(HELP);
          case "CONSISTENCY" -> setConsistency(argument);
          case "PAGING" -> setPageRows(argument);
          case "TRACING" -> tracing = toggle("TRACING", tracing, argument);
          case "EXPAND" -> expanded = toggle("EXPAND", expanded, argument);
          case "DESC", "DESCRIBE" -> describe(statement);
          case "CREATE", "ALTER", "DROP" -> define(statement, argument);
          default -> printPages(session.execute(configured(statement)));
        }
      }
      return true;
    } catch (DriverException e) {
      throw new CommandFailure(ResultTable.visible(DriverErrors.explain(e)), e);
    } finally {
      out.flush();
    }
  }

  private SimpleStatement configured(String statement) {
    SimpleStatement plain =
        SimpleStatement.newInstance(statement).setPageSize(pageRows).setTracing(tracing);
    return plain.setConsistencyLevel(consistency).setIdempotent(false);
  }

  /** The next statement may go to another node, so a schema change must first reach them all. */
  private void define(String statement, String subject) {
    if (subject.startsWith("ROLE ") || subject.startsWith("USER ")) {
      printPages(session.execute(configured(statement)));
      return;
    }
    Coordinator coordinator;
    try {
      coordinator = new Coordinator(session);
    } catch (SchemaMismatch e) {
      throw new CommandFailure(String.valueOf(e.getMessage()), e);
    }
    printPages(coordinator.execute(statement));
    out.flush();
    try {
      coordinator.awaitAgreement();
    } catch (SchemaMismatch e) {
      throw new CommandFailure(
          "The change was made, but not every node has taken it. `nodetool describecluster` shows which.",
          e);
    }
  }

  private void describe(String statement) {
    ResultSet result = session.execute(statement);
    if (result.getColumnDefinitions().contains("create_statement")) {
      result.forEach(row -> out.println(row.getString("create_statement") + "\n"));
    } else {
      printPages(result);
    }
  }

  private void printPages(ResultSet result) {
    if (result.getColumnDefinitions().size() > 0) {
      long count = 0;
      boolean more;
      do {
        List<Row> page = new ArrayList<>();
        while (page.size() < pageRows && result.iterator().hasNext()) {
          page.add(result.iterator().next());
        }
        ResultTable table = ResultTable.of(result.getColumnDefinitions(), page, expanded);
        if (expanded) {
          table.printExpanded(out, count + 1);
        } else {
          table.print(out);
        }
        out.println();
        count += page.size();
        more = result.iterator().hasNext();
      } while (more && !out.checkError() && wantsNextPage.getAsBoolean());
      out.println("(" + count + (count == 1 ? " row" : " rows") + (more ? ", more follow)" : ")"));
    }
    for (ExecutionInfo request : result.getExecutionInfos()) {
      request.getWarnings().forEach(text -> out.println("Warning: " + ResultTable.visible(text)));
      if (request.getTracingId() != null) {
        printTrace(request.getQueryTrace());
      }
    }
  }

  private void printTrace(QueryTrace trace) {
    ResultTable table = new ResultTable(List.of("node", "microseconds", "activity"));
    for (TraceEvent event : trace.getEvents()) {
      table.add(
          List.of(
              String.valueOf(event.getSourceAddress()).replace("/", ""),
              Integer.toString(event.getSourceElapsedMicros()),
              String.valueOf(event.getActivity())));
    }
    out.println(
        "\nTrace " + trace.getTracingId() + ": " + trace.getDurationMicros() + " microseconds");
    table.print(out);
  }

  private void setConsistency(String level) {
    if (!level.isEmpty()) {
      DefaultConsistencyLevel[] levels = DefaultConsistencyLevel.values();
      consistency =
          Arrays.stream(levels)
              .filter(candidate -> candidate.name().equals(level))
              .findFirst()
              .orElseThrow(
                  () -> new CommandFailure("CONSISTENCY takes one of " + Arrays.toString(levels)));
    }
    out.println("CONSISTENCY is " + consistency);
  }

  private void setPageRows(String rows) {
    if (!rows.isEmpty()) {
      if (!rows.matches("[1-9][0-9]{0,4}") || Integer.parseInt(rows) > MAX_PAGE_ROWS) {
        throw new CommandFailure("PAGING takes a number of rows from 1 to " + MAX_PAGE_ROWS);
      }
      pageRows = Integer.parseInt(rows);
    }
    out.println("PAGING is " + pageRows);
  }

  private boolean toggle(String name, boolean current, String argument) {
    boolean on =
        switch (argument) {
          case "" -> current;
          case "ON" -> true;
          case "OFF" -> false;
          default -> throw new CommandFailure(name + " takes ON or OFF");
        };
    out.println(name + " is " + (on ? "ON" : "OFF"));
    return on;
  }

  private static List<String> words(String statement) {
    return WORDS.splitToList(statement.toUpperCase(Locale.ROOT));
  }
}
