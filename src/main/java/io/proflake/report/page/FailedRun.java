package io.proflake.report.page;

import io.proflake.report.content.OverviewRows.History;
import io.proflake.report.content.OverviewRows.Problem;
import io.proflake.report.content.OverviewRows.Run;
import io.proflake.report.content.ReportContent.Overview;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A run of a series that is in no history: a partial job, or a dump that gave no job at all.
 *
 * @param name the job, or else the dump's file
 * @param runAt null if neither a job nor the file's path gives a date
 */
record FailedRun(String name, @Nullable Long runAt, @Nullable Run partial, String why) {
  private static final Pattern PATH =
      Pattern.compile("(?s)(?:^| )(?:file:)?((?:[a-z][a-z0-9]*:)?/.*?)(?:#\\d+)?$");
  private static final Pattern DATE =
      Pattern.compile(
          "(?<!\\d)((?:19|20)\\d\\d)([-_./]?)(0[1-9]|1[0-2])\\2(0[1-9]|[12]\\d|3[01])(?!\\d)");

  /** Those of a history, back to its first run in the report. */
  static List<FailedRun> of(History history, Overview overview) {
    List<FailedRun> failed = new ArrayList<>();
    for (Run run : overview.partial()) {
      if (ContentIndex.wouldJoin(run, history)) {
        String why =
            overview.problems().stream()
                .filter(problem -> run.job().equals(problem.job()))
                .map(Problem::sentence)
                .findFirst()
                .orElse("Some of its dump is missing.");
        failed.add(new FailedRun(run.job(), run.runAt(), run, why));
      }
    }

    Set<String> files = new HashSet<>();
    for (Problem problem : overview.problems()) {
      if (problem.job() == null && belongs(problem.file(), history) && files.add(problem.file())) {
        failed.add(new FailedRun(problem.file(), dateIn(problem.file()), null, problem.sentence()));
      }
    }

    if (history.total() > history.runs().size()) {
      long first = history.runs().get(0).runAt();
      failed.removeIf(run -> run.runAt() != null && run.runAt() < first);
    }

    return failed;
  }

  /**
   * Whether a file that gave none of the history's jobs looks like one of its dumps. Its path must
   * match the series' name, if that is a path with wildcards, or else equal the latest job's name
   * apart from dates.
   */
  private static boolean belongs(String file, History history) {
    String path = StringUtils.removeStart(file, "file:");
    Matcher series = PATH.matcher(history.latest().series());
    String job = withoutDates(history.latest().job());
    boolean alike =
        (series.find() && series.group(1).contains("*") && fits(path, series.group(1)))
            || (job.contains("*") && isIn(withoutDates(path), job));
    return alike && history.runs().stream().noneMatch(run -> isIn(path, run.job()));
  }

  /** A * stands for a date or a number. The pattern may be the folder that the file is in. */
  private static boolean fits(String path, String pattern) {
    String regex =
        Arrays.stream(pattern.split("\\*", -1))
            .map(Pattern::quote)
            .collect(Collectors.joining("\\d(?:[^/]*|\\d{3}/\\d\\d/\\d\\d)"));
    return path.matches("(?s)" + regex + "(/[^/]*)?");
  }

  private static boolean isIn(String path, String job) {
    return (path + "/").contains("/" + StringUtils.substringBefore(job, '#') + "/");
  }

  private static String withoutDates(String path) {
    return DATE.matcher(path).replaceAll("*");
  }

  /** The last date in the path. */
  private static @Nullable Long dateIn(String path) {
    Long last = null;
    for (Matcher date = DATE.matcher(path); date.find(); ) {
      LocalDate month =
          LocalDate.of(Integer.parseInt(date.group(1)), Integer.parseInt(date.group(3)), 1);
      int day = Integer.parseInt(date.group(4));
      if (day <= month.lengthOfMonth()) {
        last = TimeUnit.DAYS.toMillis(month.withDayOfMonth(day).toEpochDay());
      }
    }

    return last;
  }

  String outcome() {
    return partial == null ? "no result" : "partial";
  }
}
