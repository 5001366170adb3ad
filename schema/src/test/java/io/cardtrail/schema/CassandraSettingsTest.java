package io.cardtrail.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CassandraSettingsTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String VALID =
      """
      {"keyspace": "cards", "username": "service", "password": "hunter2", "datacenters": [
        {"name": "EU-west.1", "replicas": 3, "contactPoints": ["localhost:9042", "[::1]:9042"]},
        {"name": "us", "replicas": 1, "contactPoints": ["127.0.0.1:9043"],
         "addresses": {"127.0.0.1:9043": "127.0.0.1:9143"}}]}
      """;

  private static CassandraSettings read(String json) throws IOException {
    return JSON.readValue(json, CassandraSettings.class);
  }

  @Test
  void anyDatacenterNameGivesAKeyspaceName() throws IOException {
    assertThat(read(VALID).markerKeyspace("EU-west.1")).isEqualTo("cards_eu_west_1");
  }

  @Test
  void thePasswordIsNeverPrinted() throws IOException {
    CassandraSettings settings = read(VALID);
    assertThat(settings.password().reveal()).isEqualTo("hunter2");
    assertThat(settings + JSON.writeValueAsString(settings)).doesNotContain("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "cards"            | "a; DROP"    | cassandra.keyspace must be
          "cards"            | null         | cassandra.keyspace must be
          "cards"            | "a_keyspace_name_that_is_forty_letters_long" | too long
          "hunter2"          | null         | username and password go together
          "us"               | "eu_west_1"  | names that differ
          "us"               | "u's"        | each needs a name
          "replicas": 1,     | ''           | replicas of us must be at least 1
          ["127.0.0.1:9043"] | []           | contactPoints of us
          ["127.0.0.1:9043"] | [null]       | is not host:port
          "localhost:9042"   | "localhost"  | "localhost" is not host:port
          "127.0.0.1:9143"   | "host:99999" | "host:99999" is not host:port
          }}]                | }}, null]    | exactly two
          """)
  void aMistakeNamesItsSetting(String right, String wrong, String message) {
    assertThatThrownBy(() -> read(VALID.replace(right, wrong)))
        .rootCause()
        .hasMessageContaining(message);
  }

  @Test
  void anUnknownDatacenterNamesTheKnownOnes() {
    assertThatThrownBy(() -> read(VALID).datacenter("asia"))
        .hasMessage("datacenter asia is not one of EU-west.1 and us");
  }

  @Test
  void aMissingTrustStoreIsNamedBeforeConnecting(@TempDir Path folder) throws IOException {
    CassandraSettings plain = read(VALID);
    String missing = folder.resolve("none.p12").toString();
    CassandraSettings.Tls tls = new CassandraSettings.Tls(missing, new Secret("x"));
    CassandraSettings settings = new CassandraSettings("k", null, null, tls, plain.datacenters());
    assertThatThrownBy(() -> Sessions.open(settings, "us", config -> {}))
        .hasMessageStartingWith("cassandra.tls.trustStore " + missing + " cannot be read");
  }
}
