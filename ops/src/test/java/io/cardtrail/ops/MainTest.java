package io.cardtrail.ops;

import static io.cardtrail.ops.cluster.TestCluster.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cardtrail.ops.cluster.TestCluster.Result;
import io.cardtrail.schema.Secret;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MainTest {
  @TempDir Path dir;

  @Test
  void everySubcommandHasHelp() {
    assertThat(Main.commandLine().getSubcommands().keySet())
        .contains("up", "down", "status", "fault", "nodetool", "migrate", "serve")
        .allSatisfy(
            name -> {
              Result help = run(name, "--help");
              assertThat(help.status()).isZero();
              assertThat(help.out()).startsWith("Usage: cardtrail " + name);
            });
  }

  @Test
  void noCommandAndAnUnknownOptionAreFailures() {
    assertThat(run().status()).isEqualTo(2);
    assertThat(run("fault").status()).isEqualTo(2);
    assertThat(run("status", "--jsn").err()).contains("--jsn", "cardtrail status --help");
  }

  @Test
  void aMissingClusterIsOneLineThatNamesTheFix() {
    Result status = run("status", "--dir", dir.toString());
    assertThat(status.status()).isEqualTo(1);
    assertThat(status.err()).hasLineCount(1).contains("`cardtrail up`");
    assertThat(run("down", "--dir", dir.toString()).status()).isZero();
    assertThat(dir).isEmptyDirectory();
  }

  @Test
  void aNamedDeploymentNeverFallsBackToTheLocalCluster() {
    assertThat(run("migrate", "--url", "http://127.0.0.1:19199").err()).contains("--config");
  }

  @Test
  void aMistakeInTheConfigurationIsOneLine() throws IOException {
    Path config = Files.writeString(dir.resolve("service.yaml"), "casandra: {password: hunter2}");
    assertThat(run("migrate", "--config", config.toString()).err())
        .hasLineCount(1)
        .contains("casandra")
        .doesNotContain("hunter2");
  }

  @Test
  void anAuthorityThatIsNoCertificateIsNamed() throws IOException {
    Path pem = Files.writeString(dir.resolve("ca.pem"), "");
    assertThat(run("load", "--url", "https://127.0.0.1:19199", "--cacert", pem.toString()).err())
        .hasLineCount(1)
        .contains("ca.pem is not a readable file of PEM certificates");
  }

  @Test
  void aMalformedKeyIsNotEchoed() {
    assertThatThrownBy(() -> new ApiClient(URI.create("http://127.0.0.1"), new Secret("hun\nter2")))
        .isInstanceOf(CommandFailure.class)
        .hasMessageNotContaining("ter2");
  }
}
