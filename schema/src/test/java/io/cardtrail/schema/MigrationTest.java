package io.cardtrail.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MigrationTest {
  @Test
  void everyFileIsListedInOrder() {
    String[] files = new File("src/main/resources/io/cardtrail/schema").list();
    assertThat(Migration.ALL.stream().map(Migration::name))
        .containsExactlyElementsOf(Stream.of(files).sorted().toList());
  }

  @Test
  void findsTheColumnsOfANewTable() {
    Change change =
        Change.parse(
            """
            CREATE TABLE IF NOT EXISTS t (
              a text,
              b frozen<map<text, text>>,
              PRIMARY KEY ((a), b)
            ) WITH comment = 'not a column'
              AND compression = {'enabled': false}\
            """);
    assertThat(change.columns()).containsExactly("a", "b");
  }

  @Test
  void findsAnAddedColumn() {
    Change change = Change.parse("ALTER TABLE t ADD IF NOT EXISTS c int");
    assertThat(change.columns()).containsExactly("c");
    assertThat(change.cql("k")).isEqualTo("ALTER TABLE k.t ADD IF NOT EXISTS c int");
  }

  @Test
  void aTableIdDependsOnlyOnKeyspaceAndName() {
    Change marker = Change.parse(Markers.CREATE_TABLE);
    assertThat(marker.cql("a")).contains(" AND id = ").isEqualTo(marker.cql("a"));
    assertThat(marker.cql("b").replace("b.marker", "a.marker")).isNotEqualTo(marker.cql("a"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"DROP TABLE t", "ALTER TABLE t ADD c int", "CREATE TABLE t (a int)"})
  void refusesWhatCannotBeRepeated(String statement) {
    assertThatThrownBy(() -> Change.parse(statement)).hasMessageContaining("cannot safely repeat");
  }
}
