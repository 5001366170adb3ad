package io.cardtrail.schema;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CqlScriptTest {
  @Test
  void cutsAtSemicolonsAndDropsComments() {
    CqlScript script = CqlScript.parse("-- it's; a note\nA; /* b; */ B // c;\n;; C");
    assertThat(script.statements()).containsExactly("A", "B");
    assertThat(script.rest()).isEqualTo("C");
    assertThat(script.all()).containsExactly("A", "B", "C");
  }

  @ParameterizedTest
  @ValueSource(strings = {"'a;b'", "'it''s; --'", "\"a;'b\"", "$$ ';' $$", "'http://x;'", "''"})
  void leavesQuotationsWhole(String quoted) {
    assertThat(CqlScript.parse("A " + quoted + "; B;").all()).containsExactly("A " + quoted, "B");
  }

  @ParameterizedTest
  @ValueSource(strings = {"A 'b;", "A \"b;", "A $$b;", "A /* b;"})
  void whatIsLeftOpenEndsNoStatement(String text) {
    assertThat(CqlScript.parse(text).statements()).isEmpty();
    assertThat(CqlScript.parse(text).rest()).isEqualTo(text);
  }

  @Test
  void aLastCommentIsNoStatement() {
    assertThat(CqlScript.parse("A; -- done").all()).containsExactly("A");
  }
}
