package io.proflake.format.tau;

import io.proflake.format.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * What a row's name means. {@link Names} keeps one instance for all spellings that mean the same.
 *
 * @param id small and dense, for use as an index
 * @param path one element for a timer or an event, more for a call path, none for a dropped row
 */
record Name(int id, List<String> path, String last, boolean flat) {
  static final Name DROPPED = new Name(-1, List.of(), "", false);

  private static final String ARROW = " => ";
  private static final String THROTTLED = " [THROTTLED]";
  private static final String SUMMARY = "[SUMMARY]";

  boolean dropped() {
    return id < 0;
  }

  /**
   * Decides where a timer's row goes. TAU lists the same time several ways; only one of them may
   * reach {@code timers}, or sums would count it twice.
   */
  static List<String> route(String written) {
    String name = Words.squeeze(written);
    if (name.contains("[CALLSITE]")) {
      return List.of();
    }

    // ParaProf puts [SUMMARY] elements into real sample paths, and adds rows that end in one.
    List<String> path = new ArrayList<>();
    int from = 0;
    for (int to = name.indexOf(ARROW); to >= 0; to = name.indexOf(ARROW, from)) {
      if (!name.startsWith(SUMMARY, from)) {
        path.add(unthrottled(name.substring(from, to)));
      }

      from = to + ARROW.length();
    }

    String last = unthrottled(name.substring(from));
    if (last.startsWith(SUMMARY) || (path.isEmpty() && sumOfSamples(last))) {
      return List.of();
    }

    int parameters = last.indexOf(" [ <");
    if (path.isEmpty()
        && parameters > 0
        && last.endsWith(" ]")
        && last.indexOf("> = ", parameters) > 0) {
      path.add(unthrottled(last.substring(0, parameters)));
    }

    path.add(last);
    return path;
  }

  private static boolean sumOfSamples(String name) {
    return name.startsWith("[SAMPLE]")
        || name.startsWith("[CONTEXT]")
        || name.startsWith("[UNWIND]");
  }

  private static String unthrottled(String name) {
    return name.endsWith(THROTTLED) ? name.substring(0, name.length() - THROTTLED.length()) : name;
  }
}
