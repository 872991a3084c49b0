package io.proflake.format.ipm;

import io.proflake.format.Parsed;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;

/** The fixtures as text, to be damaged or combined. All show made-up runs. */
final class Samples {
  static final String LOG = read("log/wave.ipm.xml");
  static final String BANNER = read("banner/job.out");
  static final String OLD_BANNER = read("old-banner/job.out");
  static final String REPORT = read("report/wave_2_ipm_8841/index.html");
  static final String PASTED = read("pasted/ticket.txt");

  private Samples() {}

  /** The text up to where this first occurs. */
  static String before(String text, String part) {
    return text.substring(0, text.indexOf(part));
  }

  private static String read(String name) {
    try {
      return Files.readString(Parsed.fixturePath("ipm/" + name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
