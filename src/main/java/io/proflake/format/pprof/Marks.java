package io.proflake.format.pprof;

import io.proflake.format.Numbers;
import io.proflake.format.Run;
import io.proflake.format.Words;
import io.proflake.format.tau.Tally;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Matches a report to the TAU profiles that it was made from. A report has no start time, but it
 * gives the root timer's time per call to the microsecond, which two runs hardly ever share.
 */
final class Marks {
  // Worse than any form of TAU's own files.
  private static final int BEST_FORM = 100;
  private static final String RANGE = "top between";

  private Row.@Nullable Timer first;
  private Row.@Nullable Timer mean;
  private boolean locations;

  static boolean sameRun(Map<String, String> lesser, Map<String, String> better) {
    double[] range = numbers(lesser.get(RANGE));
    return range.length == 2
        && Arrays.stream(numbers(better.get(Tally.TOPS)))
            .anyMatch(top -> top > 0 && range[0] <= top && top <= range[1]);
  }

  void thread(Heading heading, Row.@Nullable Timer top, ReportTable section) {
    if (heading.node() == 0 && heading.context() == 0 && heading.thread() == 0) {
      first = top;
      findLocations(section);
    }
  }

  void mean(Row.@Nullable Timer top, ReportTable section) {
    mean = top;
    findLocations(section);
  }

  void write(Run run, boolean byThread, boolean whole) {
    run.form(BEST_FORM + (whole ? 0 : 4) + (byThread ? 0 : 2) + (locations ? 0 : 1));
    Row.Timer top = byThread ? first : mean;
    if (top != null) {
      run.mark(RANGE, top.least() + " " + top.most());
    }

    run.mark(Tally.TOPS, value(first) + " " + value(mean));
  }

  // Only pprof -a keeps source locations, and with them timers of one name apart.
  private void findLocations(ReportTable section) {
    locations |=
        section.rows(Row.Timer.class).stream()
            .anyMatch(row -> row.name().contains("[{") && !row.name().contains("Loop:"));
  }

  private static double value(Row.@Nullable Timer top) {
    return top == null ? Double.NaN : top.perCall() * top.calls();
  }

  private static double[] numbers(@Nullable String mark) {
    return Words.split(mark == null ? "" : mark).stream().mapToDouble(Numbers::parse).toArray();
  }
}
