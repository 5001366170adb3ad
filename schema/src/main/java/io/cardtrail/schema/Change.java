package io.cardtrail.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One statement of a migration. Only forms that are harmless to repeat are allowed: {@code CREATE
 * TABLE IF NOT EXISTS} with a column on each line, {@code ALTER TABLE ... ADD IF NOT EXISTS} with
 * one column, and {@code ALTER TABLE ... WITH}.
 *
 * @param definition what follows the table's name
 * @param columns the columns that exist once it is applied
 */
record Change(boolean creates, String table, String definition, List<String> columns) {
  private static final Pattern CREATE =
      Pattern.compile("CREATE TABLE IF NOT EXISTS (\\w+) (\\(.*\\n\\) WITH .*)", Pattern.DOTALL);
  private static final Pattern ALTER =
      Pattern.compile(
          "ALTER TABLE (\\w+)\\s+(ADD IF NOT EXISTS (\\w+) .*|WITH .*)", Pattern.DOTALL);
  private static final Pattern COLUMN = Pattern.compile("(?m)^ +([a-z]\\w*) +[a-z]");

  static Change parse(String statement) {
    Matcher create = CREATE.matcher(statement);
    if (create.matches()) {
      List<String> columns =
          COLUMN.matcher(create.group(2)).results().map(column -> column.group(1)).toList();
      return new Change(true, create.group(1), create.group(2), columns);
    }
    Matcher alter = ALTER.matcher(statement);
    if (alter.matches()) {
      List<String> columns = alter.group(3) == null ? List.of() : List.of(alter.group(3));
      return new Change(false, alter.group(1), alter.group(2), columns);
    }
    throw new IllegalArgumentException("A migration cannot safely repeat: " + statement);
  }

  /**
   * The statement for one keyspace. A table's id follows from its name: two nodes that create it at
   * the same moment would otherwise draw different ids and split the schema.
   */
  String cql(String keyspace) {
    String name = keyspace + "." + table;
    return creates
        ? "CREATE TABLE IF NOT EXISTS %s %s AND id = '%s'"
            .formatted(name, definition, UUID.nameUUIDFromBytes(name.getBytes(UTF_8)))
        : "ALTER TABLE %s %s".formatted(name, definition);
  }
}
