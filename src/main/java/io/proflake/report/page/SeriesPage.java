package io.proflake.report.page;

import io.proflake.report.content.OverviewRows.History;
import io.proflake.report.content.OverviewRows.Run;
import io.proflake.report.content.OverviewRows.Step;
import io.proflake.report.content.OverviewRows.TimerValues;
import io.proflake.report.content.ReportLimits;
import io.proflake.report.page.Cell.Link;
import io.proflake.report.page.PageModel.Tile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One history: its runs night by night, each timer's part in them, and its changes. */
final class SeriesPage {
  private final ContentIndex index;
  private final SiteLinks links;
  private final History history;
  private final List<FailedRun> failed;
  private final List<StepCard> steps;

  SeriesPage(ContentIndex index, SiteLinks links, History history) {
    this.index = index;
    this.links = links;
    this.history = history;
    this.failed = FailedRun.of(history, index.content().overview());
    this.steps =
        index.steps(history).stream()
            .sorted(
                Comparator.comparing((Step step) -> !step.needsAttention())
                    .thenComparingLong(step -> -step.runAt()))
            .map(step -> new StepCard(index, links, step))
            .toList();
  }

  PageModel page() {
    Run latest = history.latest();
    SeriesCharts charts = SeriesCharts.of(index, links, history, failed, steps);
    List<TimerValues> timers = index.timers(history);
    long allTimers = timers.isEmpty() ? 0 : timers.get(0).total();
    PageModel page =
        new PageModel("series", index.shortName(latest.series()))
            .put(
                "fullName",
                index.shortName(latest.series()).equals(latest.series()) ? "" : latest.series())
            .put("setup", RunText.setup(latest))
            .put("related", related())
            .put("notices", notices())
            .data("series", charts)
            .scripts("charts.js", "flame.js", "range.js", "history.js", "compare.js")
            .put("hasTimers", !timers.isEmpty())
            .put("stacked", charts.stacked())
            .put("measures", measures(timers))
            .put("total", RunText.total(latest))
            .put(
                "stackNote",
                PageText.leftOut(
                    Math.min(timers.size(), ReportLimits.STACKED_TIMERS),
                    allTimers,
                    "timers, those that are largest or move most"))
            .put("timerGrid", timerTable(timers, allTimers))
            .put("timerNote", PageText.leftOut(timers.size(), allTimers, "timers"))
            .put("metricGrid", metricTable())
            .put("steps", steps)
            .put("runGrid", runTable());
    addTiles(page);
    return page;
  }

  private String measures(List<TimerValues> timers) {
    if (timers.stream().noneMatch(TimerValues::inclusive)) {
      return "Exclusive times, as means per rank.";
    }

    String inclusive =
        history.latest().inclusiveMaxima() ? "maxima over the ranks." : "means per rank.";
    return timers.stream().allMatch(TimerValues::inclusive)
        ? "Inclusive times, as " + inclusive
        : "Exclusive times are means per rank. Timers with none have their inclusive times, as "
            + inclusive;
  }

  private void addTiles(PageModel page) {
    Run latest = history.latest();
    long open = steps.stream().filter(step -> step.state().equals("open")).count();
    int shown = history.runs().size();
    page.tile(
            new Tile(
                "Latest " + RunText.total(latest),
                PageText.seconds(latest.time()),
                RunText.day(latest),
                "",
                links.jobPage(latest.job())))
        .tile(
            new Tile(
                "Open regressions",
                PageText.count(open),
                "of " + PageText.count(steps.size(), "change", "changes"),
                open > 0 ? "open" : "",
                steps.isEmpty() ? null : steps.get(0).page()))
        .tile(
            "Behaviour",
            SeriesTables.behaviour(history),
            history.noise() == null
                ? ""
                : PageText.percent(history.noise()) + " noise from run to run")
        .tile(
            "Complete runs",
            PageText.count(history.total()),
            history.total() == shown
                ? "since " + RunText.day(history.runs().get(0))
                : PageText.count(shown) + " are shown")
        .tile(
            "Parallel efficiency",
            PageText.percent(latest.parallelEfficiency()),
            "of the latest run");
  }

  /** The same case at other sizes, and the study that it is part of. */
  private List<Link> related() {
    List<Link> related = new ArrayList<>();
    for (History other : index.histories(history.latest().series())) {
      if (!other.history().equals(history.history())) {
        related.add(
            new Link(
                "Also run as " + RunText.setup(other.latest()),
                Optional.ofNullable(links.series(other))
                    .orElseGet(() -> links.jobPage(other.latest().job()))));
      }
    }

    ScalingPage.linkFrom(index, history.latest()).ifPresent(related::add);
    return related;
  }

  private List<String> notices() {
    List<String> notices = new ArrayList<>();
    if (history.total() > history.runs().size()) {
      notices.add(runsLeftOut());
    }

    if (index.lacksSettledSteps()) {
      notices.add(
          "The lake has more changes than a report holds, so older improvements and fixed or stale"
              + " regressions may be missing here; proflake changes lists them all.");
    }

    history
        .slowHosts()
        .forEach(
            story ->
                notices.add(
                    StringUtils.capitalize(story)
                        + ". The charts show the times as measured; changes are judged without that excess."));
    if (history.usualSteps() != null) {
      notices.add(
          "The runs differ in their number of steps, so they are judged per step. The charts scale each run to "
              + PageText.count(history.usualSteps())
              + " steps.");
    }

    if (history.latest().totalName() != null) {
      notices.add(
          "These dumps do not say how long the run took. Their total is the "
              + history.latest().totalName()
              + ".");
    }

    if (history.runs().stream().anyMatch(Run::datedByFile)) {
      notices.add(RunText.FILE_DATE_NOTE);
    }

    return notices;
  }

  private String runsLeftOut() {
    int earlier = history.unbrokenFrom();
    int latest = history.runs().size() - earlier;
    return "This page has all of the latest "
        + PageText.count(latest, "run", "runs")
        + ", since "
        + RunText.day(history.runs().get(earlier))
        + ", and "
        + PageText.count(earlier)
        + " of the "
        + PageText.count(history.total() - latest)
        + " before: those around each change, and others at even intervals. Changes are judged on"
        + " all runs, which proflake jobs lists.";
  }

  private @Nullable HtmlTable timerTable(List<TimerValues> timers, long allTimers) {
    boolean mixed = timers.stream().map(TimerValues::inclusive).distinct().count() > 1;
    return HtmlTable.of("timers", timers)
        .name(
            "Timer",
            timer ->
                Cell.link(
                    timer.timer(), links.series(history, "timer", timer.id(), "at", "history")))
        .word(
            "Measure",
            timer -> Cell.text(!mixed ? "" : timer.inclusive() ? "inclusive" : "exclusive"))
        .figure("Latest (s)", this::latest)
        .figure("Least (s)", timer -> Cell.number(Collections.min(timer.times())))
        .figure("Most (s)", timer -> Cell.number(Collections.max(timer.times())))
        .figure("In runs", timer -> Cell.count(timer.runs().size()))
        .build(
            PageText.leftOut(timers.size(), allTimers, "timers; the table timer_stats has them all")
                + extremesNote());
  }

  private @Nullable HtmlTable metricTable() {
    List<TimerValues> metrics = index.metrics(history);
    return HtmlTable.of("metrics", metrics)
        .name(
            "Metric",
            metric ->
                Cell.link(
                    metric.timer(), links.series(history, "timer", metric.id(), "at", "history")))
        .name("Unit", metric -> Cell.text(metric.unit()))
        .figure("Latest", this::latest)
        .figure("Least", metric -> Cell.number(Collections.min(metric.times())))
        .figure("Most", metric -> Cell.number(Collections.max(metric.times())))
        .figure("In runs", metric -> Cell.count(metric.runs().size()))
        .build(
            PageText.leftOut(
                    metrics.size(),
                    metrics.isEmpty() ? 0 : metrics.get(0).total(),
                    "metrics, those that move most")
                + extremesNote());
  }

  private String extremesNote() {
    return history.total() > history.runs().size()
        ? " Least, Most and In runs cover only the "
            + PageText.count(history.runs().size())
            + " runs that this page has."
        : "";
  }

  private Cell latest(TimerValues line) {
    int place = line.runs().indexOf(history.runs().size() - 1);
    return Cell.number(place < 0 ? null : line.times().get(place));
  }

  /** A line of the table of runs. A dump that gave no job has no run. */
  private record Entry(String name, @Nullable Long runAt, @Nullable Run run, Cell note) {
    Cell figure(Function<Run, Cell> cell) {
      return run == null ? Cell.text(null) : cell.apply(run);
    }
  }

  /** Newest first, with the runs that the history leaves out. */
  private @Nullable HtmlTable runTable() {
    Map<String, Cell> began = new HashMap<>();
    steps.forEach(
        card ->
            began.putIfAbsent(
                card.step().job(),
                Cell.badge(
                        "began " + (card.step().timer() == null ? "" : "a timer's ") + card.label(),
                        card.state())
                    .linkedTo(card.page())));
    List<Entry> rows = new ArrayList<>();
    history
        .runs()
        .forEach(
            run ->
                rows.add(
                    new Entry(
                        run.job(),
                        run.runAt(),
                        run,
                        began.getOrDefault(run.job(), Cell.text("")))));
    failed.forEach(
        run ->
            rows.add(
                new Entry(
                    run.name(), run.runAt(), run.partial(), Cell.badge(run.outcome(), "warning"))));
    Collections.reverse(rows);
    rows.sort(Comparator.comparing(Entry::runAt, Comparator.nullsLast(Comparator.reverseOrder())));
    return HtmlTable.of("runs", rows)
        .word(
            "Run (UTC)",
            row ->
                Cell.text(
                    row.run() == null ? PageText.day(row.runAt()) : RunText.minute(row.run())))
        .name("Job", row -> Cell.link(row.name(), linkTo(row)))
        .word("Note", Entry::note)
        .figure("Time (s)", row -> row.figure(RunText::time))
        .figure(
            "Steps",
            row -> row.figure(run -> Cell.count(history.usualSteps() == null ? null : run.steps())))
        .figure("MPI (s)", row -> row.figure(run -> Cell.number(run.mpiTime())))
        .figure("Load balance", row -> row.figure(run -> Cell.percent(run.loadBalance())))
        .figure(
            "Parallel efficiency", row -> row.figure(run -> Cell.percent(run.parallelEfficiency())))
        .figure("Core-hours", row -> row.figure(run -> Cell.number(run.coreHours())))
        .build("");
  }

  private @Nullable String linkTo(Entry row) {
    String page = links.jobPage(row.name());
    if (page != null) {
      return page;
    }

    return row.runAt() == null
        ? "index.html#at=problems"
        : links.series(history, "run", row.name(), "at", "history");
  }
}
