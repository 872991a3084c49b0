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

  boolean summary() {
    return kind != Kind.NODE && kind != Kind.EVENTS;
  }
}
