package io.proflake.format.maqao;

import io.proflake.format.Parsed;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The fixtures as text, to be damaged or combined. All show made-up runs. */
final class Samples {
  private Samples() {}

  /** A case's files by their paths below it. */
  static Map<String, String> files(String name) {
    Path folder = Parsed.fixturePath("maqao/" + name);
    Map<String, String> files = new HashMap<>();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.filter(Files::isRegularFile).toList()) {
        files.put(folder.relativize(path).toString(), Files.readString(path));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }

    return files;
  }
}
