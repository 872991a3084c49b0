package io.proflake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.proflake.cli.command.Commands;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What can be checked of the manual without running it. {@code ManualIT} runs it. */
class ManualTest {
  private final Path project = Manual.project();
  private final List<ManualPage> pages = Manual.pages();

  @Test
  void everyLinkResolves() {
    for (ManualPage page : pages) {
      for (String link : page.links()) {
        String[] parts = link.split("#");
        Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
        assertThat(target).as("%s links to %s", page.file(), link).exists();
        if (parts.length > 1) {
          assertThat(ManualPage.of(target).anchors())
              .as("%s links to %s", page.file(), link)
              .contains(parts[1]);
        }
      }
    }
  }

  @Test
  void theReadmeLinksToEveryPage() {
    assertThat(pages.get(0).links())
        .containsAll(
            pages.stream()
                .skip(1)
                .filter(page -> !page.file().getParent().endsWith("formats"))
                .map(page -> project.relativize(page.file()).toString())
                .toList());
  }

  @Test
  void everyCommandParses() {
    assertThat(pages.stream().flatMap(page -> page.commands().stream()))
        .filteredOn(words -> !words.get(0).matches("COMMAND|-.*"))
        .isNotEmpty()
        .allMatch(
            words ->
                Commands.parser(Commands.NAMES)
                    .parseArgs(words.toArray(String[]::new))
                    .hasSubcommand());
  }
}
