package io.proflake.report.page;

import io.proflake.report.content.OverviewRows.History;
import io.proflake.report.content.OverviewRows.Step;
import io.proflake.report.content.ReportLimits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.jspecify.annotations.Nullable;

/**
 * The front page's map of series by night. Each night is compared with the runs just before it, so
 * a night that was bad for many series is a stripe, whatever their levels.
 *
 * @param firstDay the first column, in days since 1970
 */
record NightsOverview(long firstDay, int days, List<Line> lines, String note) {
  private static final int REFERENCE_RUNS = 9;

  /**
   * One series.
   *
   * @param days the columns on which it ran
   * @param percents for each of those, by how much its slowest run exceeded the median of the runs
   *     before; null if there is nothing to compare
   * @param cut whether it also ran before the first of those
   * @param failed the columns on which a run was partial or gave no result
   */
  record Line(
      String name,
      String machine,
      @Nullable String page,
      List<Integer> days,
      List<@Nullable Float> percents,
      boolean cut,
      List<Integer> failed) {}

  /** Of the first of these histories; null if none ran on two nights. */
  static @Nullable NightsOverview of(ContentIndex index, SiteLinks links, List<History> histories) {
    // Leave out histories dated only by file modification times, which may be when the files were
    // copied.
    List<History> nightly =
        histories.stream()
            .filter(
                history ->
                    !history.latest().datedByFile()
                        && firstDay(history) < day(history.latest().runAt()))
            .toList();
    if (nightly.isEmpty()) {
      return null;
    }

    Map<String, List<Long>> failed = new HashMap<>();
    for (History history : nightly) {
      failed.put(
          history.history(),
          FailedRun.of(history, index.content().overview()).stream()
              .filter(run -> run.partial() == null || !run.partial().datedByFile())
              .map(FailedRun::runAt)
              .filter(Objects::nonNull)
              .map(NightsOverview::day)
              .toList());
    }

    long last =
        Stream.concat(
                nightly.stream().map(history -> day(history.latest().runAt())),
                failed.values().stream().flatMap(List::stream))
            .max(Long::compare)
            .orElseThrow();
    long limit = last + 1 - ReportLimits.OVERVIEW_NIGHTS;
    List<History> rows =
        rows(
            index,
            nightly.stream().filter(history -> day(history.latest().runAt()) >= limit).toList());
    long earliest = rows.stream().mapToLong(NightsOverview::firstDay).min().orElse(last);
    long first = Math.max(Math.max(earliest, limit), mostlyKnownFrom(rows));
    List<Line> lines =
        rows.stream()
            .map(
                history ->
                    line(
                        index.name(history),
                        links.series(history),
                        history,
                        failed.getOrDefault(history.history(), List.of()),
                        first))
            .toList();
    String note =
        PageText.leftOut(
                lines.size(),
                histories.size(),
                "series: those that ran on several known dates, with regressions first")
            + " "
            + PageText.leftOut(last + 1 - first, last + 1 - earliest, "nights, the latest")
            + (lines.stream().anyMatch(Line::cut)
                ? " A row that begins with a dotted line lacks its earlier nights; its series' page has some."
                : "");
    return new NightsOverview(first, (int) (last + 1 - first), lines, note.strip());
  }

  /** The day before which the report lacks the nights of most of these histories. */
  private static long mostlyKnownFrom(List<History> rows) {
    return rows.stream()
        .mapToLong(history -> isCut(history) ? firstDay(history) : Long.MIN_VALUE)
        .sorted()
        .skip((rows.size() - 1) / 2)
        .findFirst()
        .orElse(Long.MIN_VALUE);
  }

  private static boolean isCut(History history) {
    return history.runs().get(history.unbrokenFrom()).position() > 1;
  }

  /** Each machine gets its share of the rows, for its worst series, and its rows lie together. */
  private static List<History> rows(ContentIndex index, List<History> histories) {
    Map<String, List<History>> byMachine =
        histories.stream()
            .collect(
                Collectors.groupingBy(NightsOverview::machine, TreeMap::new, Collectors.toList()));
    int share =
        histories.size() <= ReportLimits.OVERVIEW_SERIES
            ? histories.size()
            : Math.max(1, ReportLimits.OVERVIEW_SERIES / byMachine.size());
    return byMachine.values().stream()
        .flatMap(
            some ->
                some.stream()
                    .sorted(Comparator.comparingDouble(history -> -recentSeverity(index, history)))
                    .limit(share)
                    .sorted(
                        Comparator.comparing(history -> SeriesTables.sortKey(index.name(history)))))
        .limit(ReportLimits.OVERVIEW_SERIES)
        .toList();
  }

  private static double recentSeverity(ContentIndex index, History history) {
    return index.steps(history).stream()
        .filter(step -> step.needsAttention() && step.recent())
        .mapToDouble(Step::severity)
        .max()
        .orElse(0);
  }

  private static Line line(
      String name, @Nullable String page, History history, List<Long> failed, long first) {
    double[] times = history.judgedTimes();
    TreeMap<Integer, @Nullable Float> byDay = new TreeMap<>();
    int from = history.unbrokenFrom();
    for (int run = from; run < times.length; run++) {
      int column = (int) (day(history.runs().get(run).runAt()) - first);
      // Median leaves out NaN, and is NaN if nothing is left.
      double reference =
          new Median()
              .evaluate(Arrays.copyOfRange(times, Math.max(from, run - REFERENCE_RUNS), run));
      double percent = 100 * (times[run] / reference - 1);
      Float worst = byDay.get(column);
      if (column >= 0 && (worst == null || percent > worst)) {
        byDay.put(
            column,
            Double.isFinite(percent) ? Float.valueOf(Math.round(10 * percent) / 10f) : null);
      }
    }

    return new Line(
        name,
        machine(history),
        page,
        List.copyOf(byDay.keySet()),
        new ArrayList<>(byDay.values()),
        isCut(history) && firstDay(history) > first,
        failed.stream()
            .filter(day -> day >= first)
            .map(day -> (int) (day - first))
            .distinct()
            .toList());
  }

  /** Before this the report may lack runs, and so cannot compare a run with those before it. */
  private static long firstDay(History history) {
    return day(history.runs().get(history.unbrokenFrom()).runAt());
  }

  private static String machine(History history) {
    return Objects.toString(history.latest().machine(), "");
  }

  private static long day(long millis) {
    return Math.floorDiv(millis, TimeUnit.DAYS.toMillis(1));
  }
}
