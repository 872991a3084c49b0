package io.proflake.report.page;

import io.proflake.history.Story;
import io.proflake.report.content.ChangeSides;
import io.proflake.report.content.OverviewRows.Cause;
import io.proflake.report.content.OverviewRows.History;
import io.proflake.report.content.OverviewRows.Run;
import io.proflake.report.content.OverviewRows.Step;
import io.proflake.report.content.OverviewRows.TimerValues;
import io.proflake.report.content.ReportLimits;
import io.proflake.report.page.Cell.Link;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A change in a history, as the templates print it. */
record StepCard(ContentIndex index, SiteLinks links, Step step) {
  /** The states of a change, the most pressing first. */
  static final List<String> STATES =
      List.of("open", "unconfirmed", "accepted", "stale", "fixed", "improvement");

  String id() {
    return SiteLinks.stepId(step);
  }

  String state() {
    return step.state();
  }

  /**
   * The change's state as a label for the run that began it. A bare "fixed" would suggest that this
   * run fixed something.
   */
  String label() {
    String what = step.metric() == null ? "slowdown" : "regression";
    return switch (step.state()) {
      case "improvement" -> "improvement";
      case "fixed" -> what + ", since fixed";
      case "stale" -> what + ", series stopped";
      default -> step.state() + " " + what;
    };
  }

  /**
   * What changed: "one timer" or the run's total time, so that a change of one timer is not
   * mistaken for a change of the whole run.
   */
  String subject() {
    History history = index.history(step);
    if (step.metric() != null) {
      return Story.shortened(step.metric());
    }

    return step.timer() != null
        ? "one timer"
        : history == null ? "whole run" : RunText.total(history.latest());
  }

  String change() {
    return change(step.before(), step.after());
  }

  /** What is left of it, if it lasts and has shrunk. A later change has a card of its own. */
  double level() {
    double left = (step.now() - step.before()) / (step.after() - step.before());
    return step.isStillSlow() && left < 1 ? step.now() : step.after();
  }

  String changeLeft() {
    return change(step.before(), level());
  }

  private static String change(double before, double after) {
    return before > 0 ? PageText.change(after / before) : after > 0 ? "new" : PageText.UNKNOWN;
  }

  String series() {
    History history = index.history(step);
    return history == null ? index.shortName(step.series()) : index.name(history);
  }

  String plainStory() {
    return arrows(step.story());
  }

  /** The story, in which the timers that it names lead to their histories. */
  List<Link> story() {
    String story = plainStory();
    List<Link> parts = new ArrayList<>();
    int done = 0;
    for (Cause cause : step.causes()) {
      String name = arrows(Story.shortened(cause.timer()));
      int at = story.indexOf(name + (cause.delta() > 0 ? " +" : " -"), done);
      if (at >= 0) {
        parts.add(new Link(story.substring(done, at), null));
        parts.add(new Link(name, links.timer(index.history(step), cause.timer())));
        done = at + name.length();
      }
    }

    parts.add(new Link(story.substring(done), null));
    return parts;
  }

  String day() {
    return PageText.day(step.runAt());
  }

  @Nullable String page() {
    return links.step(step);
  }

  String incident() {
    return SiteLinks.incident(step.incident());
  }

  @Nullable String beforeJob() {
    return step.previousJob();
  }

  @Nullable String afterJob() {
    History history = index.history(step);
    return history == null ? step.job() : new ChangeSides(history, step).firstOfNewLevel();
  }

  @Nullable String beforePage() {
    return links.job(beforeJob());
  }

  @Nullable String afterPage() {
    return links.job(afterJob());
  }

  @Nullable String typicalBefore() {
    return typical(0);
  }

  @Nullable String typicalAfter() {
    return typical(1);
  }

  /** Typical by the whole run's time. These runs have pages, and so call paths. */
  private @Nullable String typical(int side) {
    History history = index.history(step);
    return history == null ? null : new ChangeSides(history, step).typicalJob(side);
  }

  /** Whether the change began among the runs that the report holds. */
  boolean charted() {
    History history = index.history(step);
    return history != null && history.runs().stream().anyMatch(run -> run.job().equals(step.job()));
  }

  /** Whether call paths can explain it. They have only times, and so say nothing of a metric. */
  boolean hasPaths() {
    return step.metric() == null && typicalBefore() != null && typicalAfter() != null;
  }

  /** Compares two runs that are typical in what changed; null if the report has no such two. */
  @Nullable String comparison() {
    History history = index.history(step);
    if (history == null || !charted()) {
      return null;
    }

    double[] changed = changedTimes(history);
    if (changed == null) {
      return links.comparison(history, typicalBefore(), typicalAfter());
    }

    ChangeSides sides = new ChangeSides(history, step);
    List<String> jobs = history.runs().stream().map(Run::job).toList();
    int before = jobs.indexOf(sides.typicalJob(0, changed));
    int after = jobs.indexOf(sides.typicalJob(1, changed));
    if (before < 0 || after < 0) {
      return null;
    }

    // Of a level the report may hold only a run or two, and they may be outliers.
    boolean contrary = (changed[after] - changed[before]) * (step.after() - step.before()) < 0;
    return contrary ? null : links.comparison(history, jobs.get(before), jobs.get(after));
  }

  /**
   * The factor by which a change to this level alone would move the whole run. A tiny timer can
   * grow a thousandfold and hardly matter.
   */
  @Nullable Double runRatio(double level) {
    History history = index.history(step);
    if (step.timer() == null || history == null) {
      return step.timer() == null ? PageText.finite(level / step.before()) : null;
    }

    int run = history.runs().stream().map(Run::job).toList().indexOf(typicalBefore());
    return run < 0
        ? null
        : PageText.finite(1 + (level - step.before()) / history.judgedTimes()[run]);
  }

  /** For a column of sizes, which are all parts of the whole run. */
  Cell size(double level) {
    Double ratio = runRatio(level);
    return Cell.ordered(
        ratio == null
            ? change(step.before(), level) + " of one timer"
            : PageText.change(ratio)
                + (step.isOfRunTime()
                    ? ""
                    : step.timer() != null ? " (timer)" : " (" + subject() + ")"),
        ratio);
  }

  /** The chart of what changed, zoomed to the two levels. */
  @Nullable String chart() {
    History history = index.history(step);
    if (history == null || !charted()) {
      return null;
    }

    TimerValues timer = index.line(history, step);
    ChangeSides sides = new ChangeSides(history, step);
    List<Integer> old = sides.places(0);
    List<Integer> fresh = sides.places(1);
    return links.series(
        history,
        "timer",
        timer == null ? "" : timer.id(),
        "from",
        dayOf(history, old.isEmpty() ? null : old.get(0)),
        "to",
        dayOf(history, fresh.isEmpty() ? history.runs().size() - 1 : fresh.get(fresh.size() - 1)),
        "run",
        step.job(),
        "at",
        "history");
  }

  private String dayOf(History history, @Nullable Integer place) {
    return PageText.day(place == null ? step.runAt() : history.runs().get(place).runAt());
  }

  @Nullable Drawing drawing() {
    History history = index.history(step);
    double[] times = history == null ? null : changedTimes(history);
    return history == null || times == null
        ? null
        : Drawing.sparkline(history, times, List.of(step));
  }

  /** The judged times of what changed, or null if the report lacks that timer. */
  private double @Nullable [] changedTimes(History history) {
    TimerValues timer = index.line(history, step);
    if (timer == null) {
      return step.isOfRunTime() ? history.judgedTimes() : null;
    }

    double[] factors = history.stepFactors();
    double[] times = new double[factors.length];
    Arrays.fill(times, Double.NaN);
    for (int i = 0; i < timer.runs().size(); i++) {
      times[timer.runs().get(i)] =
          timer.times().get(i) * (step.metric() == null ? factors[timer.runs().get(i)] : 1);
    }

    return times;
  }

  /** What the before and after of {@link #sides} are. */
  String method() {
    List<Integer> bounds = step.levelBounds();
    History history = index.history(step);
    Double steps = history == null || step.metric() != null ? null : history.usualSteps();
    return "Medians of the "
        + PageText.count(bounds.get(1) - bounds.get(0), "run", "runs")
        + " before and the "
        + PageText.count(bounds.get(3) - bounds.get(2), "run", "runs")
        + " after"
        + (step.isDrift() ? " the drift" : "")
        + (steps == null ? "" : ", scaled to " + PageText.count(steps) + " steps")
        + (history == null || history.slowHosts().isEmpty() ? "" : ", less what a slow host added")
        + (step.isOfRunTime() ? ", with the timers that moved beyond their noise." : ".");
  }

  /** The whole run and the timers that account for the change, on either side of it. */
  @Nullable HtmlTable sides() {
    Cause whole =
        new Cause(
            step.metric() == null ? StringUtils.capitalize(subject()) : subject(),
            step.before(),
            step.after(),
            "",
            null,
            false);
    List<Cause> rows = new ArrayList<>(step.timer() == null ? List.of(whole) : List.of());
    rows.addAll(step.causes());
    double largest = ContentIndex.largest(rows, cause -> Math.abs(cause.delta()));
    String unit = StringUtils.isEmpty(step.unit()) ? "" : " (" + step.unit() + ")";
    return HtmlTable.of(id() + "-timers", rows)
        .name(
            step.metric() == null ? "Timer" : "Metric",
            cause -> cause.equals(whole) ? Cell.text(cause.timer()) : nameOf(cause))
        .figure("Before" + unit, cause -> level(cause.before()))
        .figure("After" + unit, cause -> level(cause.after()))
        .figure(
            unit.isEmpty() ? "Difference" : "Change" + unit,
            cause ->
                Cell.ordered(
                    (cause.delta() > 0 ? "+" : "") + PageText.number(cause.delta()), cause.delta()))
        .figure("Change (%)", StepCard::percent)
        .picture("Size", cause -> Drawing.bar(Math.abs(cause.delta()), largest))
        .figure("Calls", StepCard::calls)
        .build(PageText.leftOut(step.causes().size(), step.allCauses(), "timers that moved"));
  }

  private Cell nameOf(Cause cause) {
    return Cell.link(
        cause.timer() + (cause.remainder() ? " (outside its timers)" : ""),
        links.timer(index.history(step), cause.timer()));
  }

  /**
   * Shows 0 as unknown. The detector uses 0 for a timer that a dump does not list, but the profiler
   * may only have omitted it.
   */
  private static Cell level(double seconds) {
    return Cell.number(seconds == 0 ? null : seconds);
  }

  private static Cell percent(Cause cause) {
    return cause.before() > 0 && cause.after() > 0
        ? Cell.ordered(change(cause.before(), cause.after()), cause.after() / cause.before())
        : Cell.text(cause.kind());
  }

  private static Cell calls(Cause cause) {
    return Cell.ordered(
        Objects.equals(cause.callsRatio(), 1.0) ? "same" : PageText.change(cause.callsRatio()),
        cause.callsRatio());
  }

  @Nullable HtmlTable params() {
    Map<String, String> changed = new TreeMap<>(step.commits());
    changed.putAll(step.changedParams());
    List<Map.Entry<String, String>> shown =
        changed.entrySet().stream().limit(ReportLimits.PARAMS).toList();
    return HtmlTable.of(id() + "-params", shown)
        .name("Param", param -> Cell.text(param.getKey()))
        .name("Before → after", param -> Cell.text(arrows(param.getValue())))
        .build(PageText.leftOut(shown.size(), changed.size(), "params that changed"));
  }

  static String arrows(String text) {
    return text.replace(" -> ", " → ");
  }
}
