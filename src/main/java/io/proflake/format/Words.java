package io.proflake.format;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes lines of a printed report apart. A blank is a space, a tab or a no-break space. */
public final class Words {
  private Words() {}

  /** The words of a line; none is empty. */
  public static List<String> split(String line) {
    List<String> words = new ArrayList<>();
    int start = 0;
    for (int at = 0; at <= line.length(); at++) {
      if (at == line.length() || isBlank(line.charAt(at))) {
        if (at > start) {
          words.add(line.substring(start, at));
        }

        start = at + 1;
      }
    }

    return words;
  }

  /** The words with one space between them. */
  public static String squeeze(String line) {
    return String.join(" ", split(line));
  }

  /** What follows the first occurrence of a label, without padding; null if the label is absent. */
  public static @Nullable String after(String line, String label) {
    int at = line.indexOf(label);
    return at < 0 ? null : line.substring(at + label.length()).strip();
  }

  /** Whether the text, less its padding, is a rule: three or more of this character. */
  public static boolean isRule(String text, char mark) {
    String rule = text.strip();
    return rule.length() >= 3 && rule.chars().allMatch(c -> c == mark);
  }

  /** Text copied from a web page has no-break spaces where the original had runs of blanks. */
  public static boolean isBlank(char c) {
    return c <= ' ' || c == '\u00a0';
  }
}
