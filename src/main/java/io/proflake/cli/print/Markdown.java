package io.proflake.cli.print;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes text and tables as Markdown, in which names from dumps stay plain text. */
public final class Markdown {
  private static final String MARKUP = "\\`*_[]<>|~&#!$";

  private Markdown() {}

  /** Also keeps a name from becoming a link, or from notifying a user or a team. */
  public static String escaped(String text) {
    StringBuilder safe = new StringBuilder();
    String plain = TerminalText.harmless(text);
    for (int i = 0; i < plain.length(); i++) {
      char c = plain.charAt(i);
      if (c == '@' || plain.startsWith("://", i) || (c == '.' && plain.startsWith("www", i - 3))) {
        // Insert an invisible word joiner (U+2060) to prevent a mention or a link. A backslash
        // would not do, since sites look for mentions and links after they have removed escapes.
        safe.append(c == '@' ? "@&#8288;" : "&#8288;" + c);
      } else {
        boolean arrow = c == '>' && plain.startsWith(" ->", i - 2);
        safe.append(MARKUP.indexOf(c) >= 0 && !arrow ? "\\" : "").append(c);
      }
    }

    // What would start a list or underline a heading.
    return safe.toString().replaceFirst("^(\\d*)([-+=]|(?<=\\d)[.)])(?= |$|[-=])", "$1\\\\$2");
  }

  /** A line of terminal text: a list item if it is indented, and otherwise a paragraph. */
  static String line(String text) {
    int indent = text.length() - text.stripLeading().length();
    if (text.isBlank()) {
      return "";
    }

    return indent == 0
        ? "\n" + escaped(text)
        : (indent > 2 ? "  - " : "- ") + escaped(text.strip());
  }

  /** Returns the number of rows. */
  public static long table(Sheet sheet, Function<String, NumberStyle> units, Writer out)
      throws IOException {
    List<TableColumn> columns =
        sheet.columns().stream().map(name -> new TableColumn(name, units.apply(name))).toList();
    List<@Nullable Object> row = sheet.rows().hasNext() ? sheet.rows().next() : null;
    StringJoiner names = new StringJoiner(" | ", "\n| ", " |\n");
    StringJoiner rules = new StringJoiner("|", "|", "|\n");
    for (int i = 0; i < columns.size(); i++) {
      names.add(escaped(sheet.columns().get(i)));
      rules.add(row != null && row.get(i) instanceof Number ? "--:" : "---");
    }

    out.append(names.toString()).append(rules.toString());
    long count = 0;
    for (; row != null; row = sheet.rows().hasNext() ? sheet.rows().next() : null, count++) {
      StringJoiner cells = new StringJoiner(" | ", "| ", " |\n");
      for (int i = 0; i < row.size(); i++) {
        cells.add(row.get(i) == null ? "" : cell(columns.get(i).text(row.get(i))));
      }

      out.write(cells.toString());
    }

    out.write('\n');
    return count;
  }

  /** A tree's indentation would be lost as plain blanks. */
  private static String cell(String text) {
    return "&nbsp;".repeat(text.length() - text.stripLeading().length()) + escaped(text.strip());
  }
}
