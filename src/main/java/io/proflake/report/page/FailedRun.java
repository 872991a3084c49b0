package io.proflake.report.page;

import io.proflake.grouping.RunPath;
import io.proflake.grouping.Series;
import io.proflake.report.content.OverviewRows.History;
import io.proflake.report.content.OverviewRows.Problem;
import io.proflake.report.content.OverviewRows.Run;
import io.proflake.report.content.ReportContent.Overview;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A run of a series that is in no history: a partial job, or a dump that gave no job at all.
 *
 * @param name the job, or else the dump's file
 * @param runAt null if neither a job nor the file's path gives a date
 */
record FailedRun(String name, @Nullable Long runAt, @Nullable Run partial, String why) {
  /** Those of a history, as far back as the report has all of its runs. */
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
        Instant date = RunPath.date(problem.file());
        failed.add(
            new FailedRun(
                problem.file(),
                date == null ? null : date.toEpochMilli(),
                null,
                problem.sentence()));
      }
    }

    if (history.total() > history.runs().size()) {
      long first = history.runs().get(history.unbrokenFrom()).runAt();
      failed.removeIf(run -> run.runAt() != null && run.runAt() < first);
    }

    return failed;
  }

  /** Whether a file lies in the place of a history's dumps, and is no part of one of them. */
  private static boolean belongs(String file, History history) {
    String path = StringUtils.removeStart(file, "file:");
    return Stream.of(Series.path(history.latest().series()), history.latest().job())
            .anyMatch(dump -> dump != null && RunPath.standsFor(path, dump))
        && history.runs().stream()
            .map(run -> "/" + StringUtils.substringBefore(run.job(), '#') + "/")
            .noneMatch((path + "/")::contains);
  }

  String outcome() {
    return partial == null ? "no result" : "partial";
  }
}
