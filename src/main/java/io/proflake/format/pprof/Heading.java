package io.proflake.format.pprof;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The line that opens a section. A summary has no node, context or thread. */
record Heading(Kind kind, int node, int context, int thread) {
  enum Kind {
    NODE,
    EVENTS,
    TOTAL,
    MEAN,
    MIN,
    MAX
  }

  static final Pattern PATTERN =
      Pattern.compile(
          "(USER EVENTS Profile ?: ?)?NODE (-1|\\d{1,8})[;,] ?CONTEXT (\\d{1,8})[;,] ?THREAD (\\d{1,8}):?"
              + "|FUNCTION SUMMARY \\((total|mean|min|max)\\):?");

  static final String FILE_EVENTS = "USER EVENTS: ";

  /** How the name of a thread's profile ends. */
  static final String FILE_END = "\\.(-1|\\d{1,8})\\.(\\d{1,8})\\.(\\d{1,8})";

  private static final Pattern FILE = Pattern.compile(".+" + FILE_END);

  /** The text has single blanks and no padding. */
  static @Nullable Heading parse(String text) {
    Matcher parts = PATTERN.matcher(text);
    if (!parts.matches()) {
      return null;
    }

    if (parts.group(5) != null) {
      return new Heading(Kind.valueOf(parts.group(5).toUpperCase(Locale.ROOT)), 0, 0, 0);
    }

    return new Heading(
        parts.group(1) == null ? Kind.NODE : Kind.EVENTS,
        Math.max(0, Integer.parseInt(parts.group(2))),
        Integer.parseInt(parts.group(3)),
        Integer.parseInt(parts.group(4)));
  }

  /** Given one whole file, as in {@code pprof -f profile.3.0.0}, pprof heads tables by its name. */
  static @Nullable Heading ofFile(String text, String file) {
    boolean events = text.startsWith(FILE_EVENTS);
    if (!file.equals(events ? text.substring(FILE_EVENTS.length()) : text)) {
      return null;
    }

    Matcher parts = FILE.matcher(file);
    if (!parts.matches()) {
      return null;
    }

    return new Heading(
        events ? Kind.EVENTS : Kind.NODE,
        Math.max(0, Integer.parseInt(parts.group(1))),
        Integer.parseInt(parts.group(2)),
        Integer.parseInt(parts.group(3)));
  }

  boolean summary() {
    return kind != Kind.NODE && kind != Kind.EVENTS;
  }
}
