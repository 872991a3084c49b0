package io.proflake.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Markdown page of the manual, and the commands, SQL and links that it shows. */
record ManualPage(Path file, String text) {
  private static final Pattern BLOCK =
      Pattern.compile("(?m)^```(\\w*)\\n((?s:.*?))^```$|(?<=\\n\\n)((?: {4}.*\\n)+)");
  private static final Pattern COMMAND =
      Pattern.compile("(?m)^\\s*(?:\\$ )?(?:scripts/|bin/)?proflake +((?:.*\\\\\\n)*.*)");
  private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*\"|'[^']*'|[^\\s\"'\\\\])+");

  /** A code block. An indented one has no language. */
  record Block(String language, String code) {}

  static ManualPage of(Path file) {
    try {
      return new ManualPage(file, Files.readString(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<Block> blocks() {
    return BLOCK
        .matcher(text)
        .results()
        .map(
            block ->
                block.group(3) == null
                    ? new Block(block.group(1), block.group(2))
                    : new Block("", block.group(3)))
        .toList();
  }

  /** The arguments of each proflake command in a block of shell. */
  List<List<String>> commands() {
    return blocks().stream()
        .filter(block -> block.language().matches("|sh|bash|console"))
        .flatMap(block -> COMMAND.matcher(block.code()).results())
        .map(command -> words(command.group(1)))
        .toList();
  }

  List<String> code(String language) {
    return blocks().stream()
        .filter(block -> block.language().equals(language))
        .map(Block::code)
        .toList();
  }

  /** The targets of its links to other files and headings. */
  List<String> links() {
    return Pattern.compile("]\\(([^)\\s]+)\\)")
        .matcher(prose().replaceAll("`[^`\\n]*`", ""))
        .results()
        .map(link -> link.group(1))
        .filter(target -> !target.contains("://"))
        .toList();
  }

  /** Its headings' anchors, as GitHub spells them. */
  List<String> anchors() {
    return Pattern.compile("(?m)^#+ (.*)")
        .matcher(prose())
        .results()
        .map(
            heading ->
                heading
                    .group(1)
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[^\\w -]", "")
                    .replace(' ', '-'))
        .toList();
  }

  /** Splits as a shell would, up to the first redirection, operator or comment. */
  static List<String> words(String line) {
    List<String> words = new ArrayList<>();
    for (Matcher word = WORD.matcher(line);
        word.find() && !word.group().matches("(\\d?[<>]|[|&;#]).*"); ) {
      words.add(word.group().replaceAll("\"([^\"]*)\"|'([^']*)'", "$1$2"));
    }

    return words;
  }

  private String prose() {
    return BLOCK.matcher(text).replaceAll("");
  }
}
