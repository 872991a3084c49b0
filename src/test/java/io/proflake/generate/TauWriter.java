package io.proflake.generate;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes a run as TAU's text profiles, one {@code profile.N.0.0} for each rank. */
public final class TauWriter {
  private final MadeRun run;
  private final Clock clock;
  private final List<String> timers;
  private final List<String> paths = new ArrayList<>();
  private final long[] calls;
  private final long[] subroutines;

  private TauWriter(MadeRun run, boolean withPaths) {
    this.run = run;
    this.clock = new Clock(run);
    this.timers = run.timers();
    this.calls = clock.calls();
    this.subroutines = new long[calls.length];
    for (int node = 1; node < calls.length; node++) {
      subroutines[run.nodes.get(node).parent()] += calls[node];
      if (withPaths) {
        paths.add(String.join(" => ", run.path(node)));
      }
    }
  }

  /** Writes the timers alone: each file has as many rows as the run has timers. */
  public static void write(MadeRun run, Path folder) throws IOException {
    new TauWriter(run, false).writeRanks(folder);
  }

  /** Writes the timers and their call paths. */
  public static void writeWithPaths(MadeRun run, Path folder) throws IOException {
    new TauWriter(run, true).writeRanks(folder);
  }

  private void writeRanks(Path folder) throws IOException {
    Files.createDirectories(folder);
    for (int rank = 0; rank < run.ranks; rank++) {
      Files.writeString(folder.resolve("profile." + rank + ".0.0"), profile(rank));
    }
  }

  private StringBuilder profile(int rank) {
    StringBuilder out = new StringBuilder();
    out.append(timers.size() + paths.size()).append(" templated_functions_MULTI_TIME\n");
    out.append("# Name Calls Subrs Excl Incl ProfileCalls # <metadata>");
    metadata(rank)
        .forEach(
            (key, value) ->
                out.append("<attribute><name>")
                    .append(escape(key))
                    .append("</name><value>")
                    .append(escape(value))
                    .append("</value></attribute>"));
    out.append("</metadata>\n");

    long[] exclusive = clock.exclusive(rank);
    List<long[]> byNode = List.of(calls, subroutines, exclusive, clock.inclusive(exclusive));
    List<long[]> byTimer = byNode.stream().map(clock::flat).toList();
    for (int at = 0; at < timers.size(); at++) {
      String name = timers.get(at);
      row(out, name, byTimer, at, name.startsWith("MPI_") ? "MPI" : "TAU_USER");
    }

    for (int at = 0; at < paths.size(); at++) {
      row(out, paths.get(at), byNode, at + 1, "TAU_CALLPATH");
    }

    return out.append("0 aggregates\n");
  }

  private Map<String, String> metadata(int rank) {
    Map<String, String> metadata = new LinkedHashMap<>();
    metadata.put("Metric Name", "TIME");
    metadata.put("Executable", "/made-up/bin/" + run.app);
    metadata.put("Hostname", run.hosts.apply(rank));
    metadata.put("Starting Timestamp", Long.toString(run.start.toEpochMilli() * 1000 + rank));
    metadata.put("TAU Version", "2.34");
    metadata.put(run.app + " version", run.version);
    metadata.put("C++ compiler", run.compiler);
    metadata.putAll(run.params);
    return metadata;
  }

  private static void row(
      StringBuilder out, String name, List<long[]> columns, int at, String group) {
    out.append('"').append(name).append('"');
    for (long[] column : columns) {
      out.append(' ').append(column[at]);
    }

    out.append(" 0 GROUP=\"").append(group).append("\" \n");
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
