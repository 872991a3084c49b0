package io.proflake.format.mpip;

import io.proflake.format.Dates;
import io.proflake.format.DumpException;
import io.proflake.format.DumpFile;
import io.proflake.format.Numbers;
import io.proflake.format.Reading;
import io.proflake.format.Remedy;
import io.proflake.format.Run;
import io.proflake.format.Span;
import io.proflake.format.Trait;
import io.proflake.model.Sink;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one report into a run. */
final class RunWriter {
  private static final int MOST_PARAMS = 100;
  private static final int FULL_COLUMNS = 9;
  private static final int CONCISE_COLUMNS = 8;

  private final DumpFile file;
  private final Reading reading;
  private final Sites sites = new Sites();
  private final RankTotals tasks = new RankTotals();
  private final CallTimes times = new CallTimes();
  private final Map<String, String> params = new LinkedHashMap<>();
  private @Nullable Run run;
  private int hosts;
  private double totalSeconds;
  private boolean damaged;

  RunWriter(DumpFile file, Reading reading) {
    this.file = file;
    this.reading = reading;
  }

  /** Says whether the words were a row of this section. */
  boolean take(SectionKind section, List<String> words, long line) throws DumpException {
    if (section == SectionKind.HEADER) {
      return words.get(0).equals("@") && header(String.join(" ", words));
    }

    if (run == null) {
      return false;
    }

    boolean taken =
        switch (section) {
          case TASKS -> tasks.row(words);
          case CONCISE_TASKS -> tasks.conciseRow(words);
          case SITES -> sites.row(words, line);
          case TIMES -> words.size() == FULL_COLUMNS && time(words, run.rows(), line);
          case CONCISE_TIMES ->
              words.size() == CONCISE_COLUMNS && conciseTime(words, run.rows(), line);
          case HEADER, END, UNREAD -> false;
        };
    // Other programs' lines are seldom mostly numbers.
    if (!taken && !damaged && 2 * words.stream().filter(Numbers::isNumber).count() > words.size()) {
      damaged = true;
      run.partial(
          file,
          line,
          "expected a row with a value in each column, but found '"
              + String.join(" ", words)
              + "'. The row is left out; was the report edited? "
              + Remedy.ORIGINAL);
    }

    return taken;
  }

  /** Ends the report, which got as far as this section and line. */
  void finish(Span span, SectionKind reached, long line) {
    if (run == null) {
      span.close();
      return;
    }

    if (reached != SectionKind.END && !times.any()) {
      span.close();
      reading.refuse(
          file,
          line,
          "expected mpiP's Callsite Time statistics, but the report stops here. Bring the whole"
              + " .mpiP file");
      return;
    }

    if (reached != SectionKind.END) {
      run.partial(
          file,
          line,
          "expected mpiP's 'End of Report', but the report stops here. Was the file cut? "
              + Remedy.CUT_SHORT);
    } else if (!damaged && tasks.lacksRows()) {
      run.partial(
          file,
          line,
          "the ranks under mpiP's MPI Time do not add up to their total, so some are missing. Bring"
              + " the whole .mpiP file");
    } else if (!times.any()) {
      run.warn(
          file,
          line,
          "this mpiP report has no times by call site, so no timers. Run without -d and -t in MPIP");
    } else if (!damaged && totalSeconds < RankTotals.ROUNDING * tasks.mpiSeconds()) {
      run.warn(
          file,
          line,
          "the call sites add up to "
              + Math.round(100 * totalSeconds / tasks.mpiSeconds())
              + "% of the MPI time, so some timers are too low. Were rows cut out, or hidden by -t in MPIP? Run without -t, and bring the whole .mpiP file");
    }

    // A rank's call that has no row may then have been hidden or cut off, so it is not 0.
    if (damaged
        || reached != SectionKind.END
        || tasks.lacksRows()
        || totalSeconds < RankTotals.ROUNDING * tasks.mpiSeconds()) {
      run.trait(Trait.OMITS_SMALL_TIMERS);
    }

    // Such as 2026 03 04 05:06:07.
    String start =
        params.getOrDefault("Start time", "").replaceFirst(" ", "-").replaceFirst(" ", "-");
    run.command(params.get("Command")).startedAt(Dates.parse(start));
    params.forEach(run::param);
    times.flush(run.rows());
    tasks.write(run, hosts);
    run.own(span).keep();
  }

  private boolean header(String text) throws DumpException {
    int colon = text.indexOf(':');
    if (colon < 0) {
      return false;
    }

    String key = text.substring(1, colon).strip();
    String value = text.substring(colon + 1).strip();
    // Other tools print headers in this style too.
    if (run == null && key.startsWith("MPIP ")) {
      run = reading.run();
    }

    if (run != null && key.equals("MPI Task Assignment")) {
      int blank = value.indexOf(' ');
      int rank = Numbers.index(value.substring(0, Math.max(0, blank)));
      if (rank >= hosts) {
        run.rows().host(rank, value.substring(blank + 1));
        hosts = rank + 1;
      }
    } else if (!key.equals("MPIP env var") && params.size() < MOST_PARAMS) {
      params.put(key, value);
    }

    return true;
  }

  // Name Site Rank Count Max Mean Min App% MPI%: the times are those of single calls.
  private boolean time(List<String> words, Sink sink, long line) throws DumpException {
    double calls = Numbers.parse(words.get(3));
    if (words.get(2).equals("*")) {
      return true;
    }

    int rank = Numbers.index(words.get(2));
    double seconds = calls * Numbers.parse(words.get(5)) / 1000;
    if (rank < 0 || Double.isNaN(seconds)) {
      return false;
    }

    totalSeconds += seconds;
    times.add(rank, sites.path(words.get(1), words.get(0)), calls, seconds, sink, line);
    return true;
  }

  // Name Site Tasks Max Mean Min MaxRnk MinRnk: the times are each rank's total at the site.
  private boolean conciseTime(List<String> words, Sink sink, long line) throws DumpException {
    double seconds = Numbers.parse(words.get(2)) * Numbers.parse(words.get(4)) / 1000;
    if (Double.isNaN(seconds) || tasks.conciseRanks() < 1) {
      return false;
    }

    totalSeconds += seconds;
    List<String> path = sites.path(words.get(1), words.get(0));
    times.add(Sink.NONE, path, Sink.UNKNOWN, seconds / tasks.conciseRanks(), sink, line);
    return true;
  }
}
