package io.cardtrail.ops.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputTest {
  @TempDir Path folder;

  @Test
  void onlyAWholeExportReplacesAnEarlierOne() throws IOException {
    Path file = Files.writeString(folder.resolve("export.csv"), "earlier");
    Output.Content broken =
        stream -> {
          stream.write('a');
          throw new IOException("cut off");
        };
    assertThatThrownBy(() -> Output.write(file, broken)).hasMessage("cut off");
    assertThat(file).hasContent("earlier");
    assertThat(folder.toFile().list()).containsExactly("export.csv");

    Output.write(file, stream -> stream.write('b'));
    assertThat(file).hasContent("b");
  }

  @Test
  void writesThroughALink() throws IOException {
    Path file = Files.createFile(folder.resolve("export.csv"));
    Output.write(
        Files.createSymbolicLink(folder.resolve("link"), file), stream -> stream.write('a'));
    assertThat(file).hasContent("a");
  }

  @Test
  void namesAMissingFolder() {
    assertThatThrownBy(() -> Output.write(folder.resolve("absent/export.csv"), stream -> {}))
        .hasMessageContaining("absent is not a folder");
  }
}
