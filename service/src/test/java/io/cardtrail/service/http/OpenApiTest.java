package io.cardtrail.service.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cardtrail.service.http.Api.Received;
import io.swagger.v3.parser.OpenAPIV3Parser;
import io.swagger.v3.parser.core.models.SwaggerParseResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The description itself. {@link Api} holds the answers of every other test against it. */
class OpenApiTest extends OnTwoRegions {
  @Test
  void aStandardParserFindsNoFault() {
    String document = Api.fetch(first.url.resolve("/openapi.json")).expect(200).text();
    SwaggerParseResult parsed = new OpenAPIV3Parser().readContents(document);
    assertThat(parsed.getMessages()).isEmpty();
    assertThat(parsed.getOpenAPI().getPaths()).containsKeys("/v1/transactions", "/v1/status");
  }

  @Test
  void everyReferenceResolves() {
    JsonNode document = dc1.description.document;
    assertThat(document.findValuesAsText("$ref"))
        .isNotEmpty()
        .allSatisfy(
            reference ->
                assertThat(document.at(reference.substring(1)).isObject()).as(reference).isTrue());
  }

  @Test
  void aWriteIsDescribedWithTheFieldsThatAreReadAndAnExampleThatWorks() {
    JsonNode sent = dc1.description.document.at("/components/schemas/NewTransaction");
    assertThat(sent.get("properties").fieldNames())
        .toIterable()
        .containsExactlyInAnyOrderElementsOf(TransactionReader.FIELDS);
    assertThat(dc1.description.faults(sent, sent.at("/examples/0"))).isEmpty();
    dc1.write(sent.at("/examples/0")).expect(201);
  }

  @Test
  void anAnswerThatStraysFromTheDescriptionIsCaught() {
    Received real = dc1.write(transaction("a", MARCH)).expect(201);
    ObjectNode body = (ObjectNode) real.json();
    for (Received stray :
        List.of(
            new Received(204, real.headers(), ""),
            new Received(201, real.headers(), body.deepCopy().put("amount", "1").toString()),
            new Received(201, real.headers(), body.deepCopy().put("extra", 1).toString()),
            new Received(201, real.headers(), body.deepCopy().without("recordedAt").toString()))) {
      assertThatThrownBy(() -> dc1.description.check("POST", "/v1/transactions", stray))
          .isInstanceOf(AssertionError.class);
    }
  }

  @Test
  void thePageAndItsFilesComeFromTheServiceWithNoKey() {
    Received page = Api.fetch(first.url.resolve("/api/")).expect(200);
    assertThat(page.header("Content-Security-Policy")).startsWith("default-src 'none'");
    assertThat(
            Pattern.compile("=\"(/api/[^\"]+)")
                .matcher(page.text())
                .results()
                .map(link -> link.group(1)))
        .hasSize(3)
        .allSatisfy(file -> Api.fetch(first.url.resolve(file)).expect(200));
  }

  @Test
  void theManualListsEveryErrorCodeAndPath() throws IOException {
    String manual = Files.readString(Path.of("../docs/api.md"));
    for (ErrorCode code : ErrorCode.values()) {
      assertThat(manual).contains("| " + code.status() + " | `" + code.text() + "` |");
    }
    dc1.description
        .document
        .get("paths")
        .fieldNames()
        .forEachRemaining(path -> assertThat(manual).contains(path + "`"));
  }
}
