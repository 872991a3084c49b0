package io.proflake.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** Where a run's lakes and reports go: on the input's disk, and gone when the run ends. */
final class Scratch {
  private static final Path FOLDER =
      Input.FOLDER.resolve("scratch-" + ProcessHandle.current().pid());

  private Scratch() {}

  /** A path that nothing has used, in a folder of its own. */
  static Path fresh() throws IOException {
    return Files.createTempDirectory(Files.createDirectories(FOLDER), "").resolve("lake");
  }

  static void delete() {
    FileUtils.deleteQuietly(FOLDER.toFile());
  }
}
