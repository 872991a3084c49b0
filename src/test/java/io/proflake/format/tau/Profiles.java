package io.proflake.format.tau;

import io.proflake.format.Parsed;
import java.io.IOException;
import java.nio.file.Files;

/** Writes made-up text profiles. */
final class Profiles {
  static final long START = 1_772_366_400_000_000L;
  static final String MAIN = "\"main\" 1 0 2000000 2000000 0 GROUP=\"TAU_DEFAULT\" ";

  private Profiles() {}

  static String profile(String metric, String metadata, String... rows) {
    return rows.length
        + " templated_functions_MULTI_"
        + metric
        + "\n# Name Calls Subrs Excl Incl ProfileCalls # <metadata>"
        + metadata
        + "</metadata>\n"
        + String.join("\n", rows)
        + "\n0 aggregates\n";
  }

  static String timed(String... rows) {
    return profile("TIME", "", rows);
  }

  /** A thread that ran for two seconds, this many after {@link #START}. */
  static String startedAt(long seconds) {
    return profile("TIME", stamp(seconds), MAIN);
  }

  static String stamp(long seconds) {
    return attribute("Starting Timestamp", Long.toString(START + seconds * 1_000_000));
  }

  static String attribute(String key, String value) {
    return "<attribute><name>" + key + "</name><value>" + value + "</value></attribute>";
  }

  static String row(String name, double excl) {
    return "\"" + name + "\" 1 0 " + excl + " " + excl + " 0 GROUP=\"TAU_USER\"";
  }

  static byte[] bytes(String fixture) throws IOException {
    return Files.readAllBytes(Parsed.fixturePath(fixture));
  }

  static String text(String fixture) throws IOException {
    return Files.readString(Parsed.fixturePath(fixture));
  }
}
