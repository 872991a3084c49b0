package io.proflake.report.content;

import io.proflake.report.content.OverviewRows.History;
import io.proflake.report.content.OverviewRows.Run;
import io.proflake.report.content.OverviewRows.Step;
import io.proflake.report.content.OverviewRows.Usage;
import io.proflake.report.content.ReportContent.Overview;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Decides what to show when the lake holds more than the {@link ReportLimits} allow. */
final class PageSelection {
  private static final int FIRST_PARTIAL = 20;
  private static final int FIRST_HOSTS = 10;

  /**
   * The most ranks that one run counts against the budget for job pages. So three runs of any size
   * fit, with room left for small ones.
   */
  private static final int MOST_RANKS_CHARGED = ReportLimits.JOB_PAGE_RANKS * 3 / 10;

  private PageSelection() {}

  /** How many timers of each history to fetch, if so many runs are charted in all. */
  static int timersEach(int points) {
    return Math.min(ReportLimits.HISTORY_TIMERS, ReportLimits.TIMER_VALUES / Math.max(1, points));
  }

  /** The jobs that get a page, those that a reader is likeliest to open first. */
  static List<Run> pages(Overview overview, List<History> histories) {
    Map<String, Run> runs = new HashMap<>();
    histories.forEach(history -> history.runs().forEach(run -> runs.put(run.job(), run)));
    overview.partial().forEach(run -> runs.put(run.job(), run));

    List<Run> pages = new ArrayList<>();
    long ranks = 0;
    for (String job : byInterest(overview, histories)) {
      Run run = runs.get(job);
      if (run != null && pages.size() < ReportLimits.JOB_PAGES) {
        long more =
            ranks + Math.min(Objects.requireNonNullElse(run.ranks(), 1), MOST_RANKS_CHARGED);
        if (more <= ReportLimits.JOB_PAGE_RANKS) {
          pages.add(run);
          ranks = more;
        }
      }
    }

    return pages;
  }

  private static Set<String> byInterest(Overview overview, List<History> histories) {
    Set<String> jobs = new LinkedHashSet<>();
    Map<String, History> byId = new HashMap<>();
    histories.forEach(history -> byId.put(history.history(), history));
    Consumer<Step> addBothSides =
        step -> {
          History history = byId.get(step.history());
          if (history != null) {
            ChangeSides sides = new ChangeSides(history, step);
            Stream.of(
                    sides.firstOfNewLevel(),
                    step.previousJob(),
                    sides.typicalJob(0),
                    sides.typicalJob(1))
                .filter(Objects::nonNull)
                .forEach(jobs::add);
          }
        };

    overview.steps().stream().filter(Step::needsAttention).forEach(addBothSides);
    overview.partial().stream().limit(FIRST_PARTIAL).forEach(run -> jobs.add(run.job()));
    overview.hosts().stream().limit(FIRST_HOSTS).forEach(host -> jobs.addAll(host.worstJobs()));
    overview.waste().forEach(loss -> Optional.ofNullable(loss.job()).ifPresent(jobs::add));
    overview.apps().stream().map(Usage::costliestJob).filter(Objects::nonNull).forEach(jobs::add);
    histories.forEach(history -> jobs.add(history.latest().job()));
    overview.steps().forEach(addBothSides);
    for (int age = 1; age <= ReportLimits.POINTS_EACH; age++) {
      for (History history : histories) {
        if (age <= history.runs().size()) {
          jobs.add(history.runs().get(history.runs().size() - age).job());
        }
      }

      if (age <= overview.partial().size()) {
        jobs.add(overview.partial().get(age - 1).job());
      }
    }

    return jobs;
  }
}
