package io.proflake.generate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
  private static final Path COMMITTED = Path.of("examples");

  @Test
  void theCommittedExamplesAreWhatTheGeneratorWrites(@TempDir Path fresh) throws IOException {
    Examples.write(fresh);

    assertThat(fresh.toFile().list()).containsExactlyInAnyOrderElementsOf(Examples.FOLDERS);
    for (String folder : Examples.FOLDERS) {
      List<Path> files = files(fresh.resolve(folder));
      assertThat(files(COMMITTED.resolve(folder))).isNotEmpty().isEqualTo(files);
      for (Path file : files) {
        assertThat(COMMITTED.resolve(folder).resolve(file))
            .hasSameTextualContentAs(fresh.resolve(folder).resolve(file));
      }
    }
  }

  @Test
  void theExamplesStayUnderOneMegabyte() throws IOException {
    assertThat(
            files(COMMITTED).stream()
                .mapToLong(file -> COMMITTED.resolve(file).toFile().length())
                .sum())
        .isBetween(1L, 1_000_000L);
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).map(folder::relativize).sorted().toList();
    }
  }
}
