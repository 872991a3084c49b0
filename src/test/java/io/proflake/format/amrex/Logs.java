package io.proflake.format.amrex;

import io.proflake.format.Parsed;
import java.util.Locale;

/** Pieces of logs for the tests to put together. */
final class Logs {
  static final String START = "MPI initialized with 8 MPI processes\nAMReX (24.01) initialized\n";
  static final String END = "AMReX (24.01) finalized\n";
  static final String RULE = "-".repeat(50) + "\n";

  private Logs() {}

  static Parsed parse(String... pieces) {
    return Parsed.text("run.log", String.join("", pieces));
  }

  static String total(double seconds) {
    return String.format(
        Locale.ROOT,
        "\nTinyProfiler total time across processes [min...avg...max]: %1$s ... %1$s ... %1$s\n",
        seconds);
  }

  static String row(String name, int calls, double seconds) {
    return String.format(Locale.ROOT, "%s  %d  %3$s  %3$s  %3$s  50.00%%\n", name, calls, seconds);
  }

  static String table(String kind, String rows) {
    return RULE
        + "Name  NCalls  K Min  K Avg  K Max  Max %\n".replace("K", kind)
        + RULE
        + rows
        + RULE;
  }

  static String tables(String rows) {
    return table("Excl.", rows) + table("Incl.", rows);
  }

  /** A report of one timer, step, that took all but a second. */
  static String report(int calls, double seconds) {
    return total(seconds + 1) + tables(row("step", calls, seconds));
  }
}
