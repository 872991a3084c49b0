package io.proflake;

import java.util.HashMap;
import java.util.Map;

/** The smallest made-up dumps. Equal arguments give equal bytes. */
public final class Made {
  private Made() {}

  /** One rank of a TAU run that started this many hours into March 2026. */
  public static String tau(int hour, int rank, int seconds) {
    long start = (1_772_323_200L + 3600L * hour) * 1_000_000;
    return """
        2 templated_functions_MULTI_TIME
        # Name Calls Subrs Excl Incl ProfileCalls # <metadata><attribute><name>Executable</name><value>/opt/ripple</value></attribute><attribute><name>Hostname</name><value>n%d</value></attribute><attribute><name>Starting Timestamp</name><value>%d</value></attribute></metadata>
        "main" 1 1 1000000 %d000000 0 GROUP="TAU_DEFAULT"
        "solve" 1 0 %d000000 %d000000 0 GROUP="TAU_USER"
        0 aggregates
        """
        .formatted(rank, start, seconds + 1, seconds, seconds);
  }

  /** The files of a whole TAU run, by path; solve takes these seconds on each rank. */
  public static Map<String, String> tauRun(String folder, int hour, int ranks, int seconds) {
    Map<String, String> files = new HashMap<>();
    for (int rank = 0; rank < ranks; rank++) {
      files.put(folder + "/profile." + rank + ".0.0", tau(hour, rank, seconds));
    }

    return files;
  }

  /** An undated AMReX run whose only timer, solve, takes these seconds. */
  public static String amrex(int seconds) {
    String table =
        """
        -------------------------------------------------------
        Name   NCalls  KIND. Min  KIND. Avg  KIND. Max    Max %
        -------------------------------------------------------
        solve       1  TIME  TIME  TIME  100.00%
        -------------------------------------------------------

        """;
    return ("AMReX (26.01) initialized\nstep 1\n\nTinyProfiler total time across processes [min...avg...max]: TIME ... TIME ... TIME\n\n"
            + table.replace("KIND", "Excl")
            + table.replace("KIND", "Incl")
            + "AMReX (26.01) finalized\n")
        .replace("TIME", String.valueOf(seconds));
  }

  /** The same, cut off inside its second table. */
  public static String amrexCut(int seconds) {
    String whole = amrex(seconds);
    return whole.substring(0, whole.lastIndexOf("solve") + 8);
  }
}
