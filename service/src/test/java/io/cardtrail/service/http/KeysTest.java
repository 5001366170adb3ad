package io.cardtrail.service.http;

import static io.cardtrail.service.http.Api.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KeysTest extends OnTwoRegions {
  private static final String NEW_KEY = "a-new-key-0123456789";

  @Test
  void everyDescribedRequestNeedsAKeyWithTheScopeThatItNames() {
    Map<String, String> keys =
        Map.of("`read`", Region.READ, "`write`", Region.WRITE, "`admin`", Region.ADMIN);
    for (var path : dc1.description.document.get("paths").properties()) {
      for (var operation : path.getValue().properties()) {
        String method = operation.getKey().toUpperCase(Locale.ROOT);
        // The unknown parameter stops a permitted request before it does anything.
        String target = path.getKey().replaceAll("\\{\\w+}", "1") + "?unknown=1";
        String scopes = operation.getValue().get("description").asText();

        assertThat(
                dc1.withKey(null)
                    .send(method, target)
                    .refused(ErrorCode.UNAUTHORIZED)
                    .header("WWW-Authenticate"))
            .isEqualTo("Bearer");
        dc1.withKey("wrong").send(method, target).refused(ErrorCode.UNAUTHORIZED);
        keys.forEach(
            (scope, key) ->
                dc1.withKey(key)
                    .send(method, target)
                    .refused(
                        scopes.contains(scope)
                            ? ErrorCode.INVALID_PARAMETER
                            : ErrorCode.FORBIDDEN));
      }
    }
  }

  @Test
  void noScopeIncludesAnother() {
    dc1.withKey(Region.READ).write(transaction("a", MARCH)).refused(ErrorCode.FORBIDDEN);
    dc1.withKey(Region.READ).get("/v1/conflicts").refused(ErrorCode.FORBIDDEN);
    dc1.withKey(Region.WRITE).get(transactions("")).refused(ErrorCode.FORBIDDEN);
    dc1.withKey(Region.WRITE).send("POST", "/v1/drain").refused(ErrorCode.FORBIDDEN);
    dc1.withKey(Region.ADMIN).get(transactions("")).refused(ErrorCode.FORBIDDEN);
  }

  @Test
  void keysRotateWithNoRestartAndABrokenFileLocksNobodyOut() throws IOException {
    Api renewed = dc2.withKey(NEW_KEY);
    Files.writeString(second.keysFile, NEW_KEY + " read # added\n", StandardOpenOption.APPEND);
    eventually(() -> renewed.get("/v1/status").expect(200));
    dc2.get("/v1/status").expect(200);

    Files.writeString(second.keysFile, NEW_KEY + " raed\n");
    eventually(() -> assertThat(second.gauge("cardtrail.api.keys.broken")).isOne());
    renewed.get("/v1/status").expect(200);

    Files.writeString(second.keysFile, NEW_KEY + " read\n");
    eventually(() -> dc2.get("/v1/status").refused(ErrorCode.UNAUTHORIZED));
    renewed.get("/v1/status").expect(200);
    eventually(() -> assertThat(second.gauge("cardtrail.api.keys.broken")).isZero());
  }

  @Test
  void theAdminPortServesNoApi() {
    Api.fetch(first.adminUrl.resolve("/v1/status")).expect(404);
  }
}
