package io.proflake.cli;

import io.proflake.format.Parsed;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The manual in the checkout. */
final class Manual {
  private Manual() {}

  static Path project() {
    Path folder = Parsed.fixturePath("ipm");
    while (!Files.exists(folder.resolve("pom.xml"))) {
      folder = folder.getParent();
    }

    return folder;
  }

  /** The README comes first. */
  static List<ManualPage> pages() {
    try (Stream<Path> files = Files.walk(project().resolve("docs"))) {
      return Stream.concat(
              Stream.of("README.md", "examples/README.md").map(project()::resolve),
              files.filter(file -> file.toString().endsWith(".md")).sorted())
          .map(ManualPage::of)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
