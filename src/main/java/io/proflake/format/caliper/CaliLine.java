package io.proflake.format.caliper;

import io.proflake.format.DumpException;
import io.proflake.format.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One line of a stream: {@code key=value} or {@code key=v1=v2} between commas. */
final class CaliLine {
  private final Map<String, List<String>> fields = new HashMap<>();
  private final long number;

  CaliLine(String text, long number) throws DumpException {
    this.number = number;
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    int count = 0;
    for (int at = 0; at <= text.length(); at++) {
      char c = at < text.length() ? text.charAt(at) : ',';
      if (c == '\\' && at + 1 < text.length()) {
        char escaped = text.charAt(++at);
        word.append(escaped == 'n' ? '\n' : escaped);
      } else if (c != '=' && c != ',') {
        word.append(c);
      } else {
        Limits.ENTRIES.check(++count, number);
        words.add(word.toString());
        word.setLength(0);
        if (c == ',') {
          fields.put(words.get(0), words.subList(1, words.size()));
          words = new ArrayList<>();
        }
      }
    }
  }

  long number() {
    return number;
  }

  /** Empty if the key is absent. */
  List<String> list(String key) {
    return fields.getOrDefault(key, List.of());
  }

  /** Old writers left "=" in a value unprotected. */
  String text(String key) {
    return String.join("=", list(key));
  }

  long id(String text) throws DumpException {
    try {
      return Long.parseLong(text.strip());
    } catch (NumberFormatException e) {
      throw Measurement.damaged(number, "a node's id, found '" + text + "'");
    }
  }
}
