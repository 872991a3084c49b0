package io.proflake.report.page;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.proflake.report.content.ChangeSides;
import io.proflake.report.content.OverviewRows.History;
import io.proflake.report.content.OverviewRows.ParamValues;
import io.proflake.report.content.OverviewRows.Run;
import io.proflake.report.content.OverviewRows.Step;
import io.proflake.report.content.OverviewRows.TimerValues;
import io.proflake.report.content.ReportLimits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The data behind a series' charts, for {@code history.js} and {@code compare.js}. Times are as
 * measured, and null where a run does not list a timer.
 *
 * @param total what the runs' time is, such as "Run time"
 * @param stacked whether the first {@code charted} timers fit into each run's time, and may be
 *     stacked
 * @param params those that differ between the runs; {@code paramsCut} if there are more
 * @param trees the call trees of some of the runs, by job
 */
record SeriesCharts(
    String total,
    @Nullable Double usualSteps,
    List<Dot> runs,
    List<Mark> steps,
    List<Line> timers,
    List<Line> metrics,
    int charted,
    boolean stacked,
    List<Setting> params,
    boolean paramsCut,
    Map<String, JobPaths.Flame> trees) {
  /** Rounding lets timers add up to a little more than their run. */
  private static final double TOLERANCE = 0.01;

  /**
   * A run.
   *
   * @param factor what scales its times to the usual steps, if they vary
   * @param skipped how many runs just before it are left out, if any
   * @param outcome set, with {@code why}, for a run that is partial or gave no result
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Dot(
      String job,
      String when,
      @Nullable Float time,
      @Nullable String page,
      @Nullable Double steps,
      @Nullable Double factor,
      @Nullable Integer skipped,
      @Nullable String outcome,
      @Nullable String why) {}

  /**
   * A change.
   *
   * @param levels the first and last run of the old level, then of the new one
   * @param timer the id of its timer or metric; null for the whole run
   */
  record Mark(
      String id,
      int at,
      List<Integer> levels,
      @Nullable String timer,
      double before,
      double after,
      String state,
      String change,
      String label,
      String story) {}

  record Line(
      String id,
      String name,
      boolean inclusive,
      String measure,
      @Nullable String unit,
      List<@Nullable Float> times) {}

  record Setting(String key, List<@Nullable String> values) {}

  static SeriesCharts of(
      ContentIndex index,
      SiteLinks links,
      History history,
      List<FailedRun> failed,
      List<StepCard> steps) {
    List<Dot> dots = dots(links, history, failed);
    Map<String, Integer> places = new HashMap<>();
    dots.forEach(dot -> places.put(dot.job(), places.size()));
    Function<String, Integer> place = job -> Objects.requireNonNull(places.get(job));

    IntUnaryOperator dotOf = run -> place.apply(history.runs().get(run).job());
    Function<TimerValues, Line> line =
        timer -> {
          List<@Nullable Float> times = new ArrayList<>(Collections.nCopies(dots.size(), null));
          for (int i = 0; i < timer.runs().size(); i++) {
            times.set(dotOf.applyAsInt(timer.runs().get(i)), PageText.brief(timer.times().get(i)));
          }

          String measure = RunText.measure(history.latest(), timer.inclusive());
          return new Line(
              timer.id(), timer.timer(), timer.inclusive(), measure, timer.unit(), times);
        };
    List<Line> lines = index.timers(history).stream().map(line).toList();
    List<ParamValues> varying = index.settings(history);
    List<Setting> params = new ArrayList<>();
    for (ParamValues param : varying) {
      List<@Nullable String> values = new ArrayList<>(Collections.nCopies(dots.size(), null));
      for (int i = 0; i < param.runs().size(); i++) {
        values.set(dotOf.applyAsInt(param.runs().get(i)), param.values().get(i));
      }

      params.add(new Setting(param.key(), values));
    }

    List<Mark> marks =
        steps.stream()
            .filter(card -> places.containsKey(card.step().job()))
            .map(card -> mark(card, history, place))
            .toList();
    int charted = Math.min(lines.size(), ReportLimits.STACKED_TIMERS);
    return new SeriesCharts(
        StringUtils.capitalize(RunText.total(history.latest())),
        history.usualSteps(),
        dots,
        marks,
        lines,
        index.metrics(history).stream().map(line).toList(),
        charted,
        fit(lines.subList(0, charted), dots),
        params,
        varying.stream().anyMatch(param -> param.total() > varying.size()),
        trees(index, links, history, steps));
  }

  /** The history's runs in order, with the failed ones at their dates among them. */
  private static List<Dot> dots(SiteLinks links, History history, List<FailedRun> failed) {
    double[] factors = history.stepFactors();
    boolean scaled = history.usualSteps() != null;
    List<Dot> dots = new ArrayList<>();
    for (int i = 0; i < factors.length; i++) {
      Run run = history.runs().get(i);
      int skipped = run.position() - 1 - (i == 0 ? 0 : history.runs().get(i - 1).position());
      dots.add(
          new Dot(
              run.job(),
              PageText.minute(run.runAt()),
              PageText.brief(run.time()),
              links.jobPage(run.job()),
              scaled ? run.steps() : null,
              scaled ? Double.valueOf(factors[i]) : null,
              skipped > 0 ? Integer.valueOf(skipped) : null,
              null,
              null));
    }

    for (FailedRun run : failed) {
      if (run.runAt() != null) {
        String when =
            run.partial() == null ? PageText.day(run.runAt()) : PageText.minute(run.runAt());
        dots.add(
            new Dot(
                run.name(),
                when,
                null,
                links.jobPage(run.name()),
                null,
                null,
                null,
                run.outcome(),
                run.why()));
      }
    }

    dots.sort(Comparator.comparing(Dot::when));
    return dots;
  }

  private static Mark mark(StepCard card, History history, Function<String, Integer> place) {
    Step step = card.step();
    ChangeSides sides = new ChangeSides(history, step);
    List<Integer> levels = new ArrayList<>();
    for (int side = 0; side < 2; side++) {
      List<String> jobs =
          sides.places(side).stream().map(run -> history.runs().get(run).job()).toList();
      levels.add(place.apply(jobs.isEmpty() ? step.job() : jobs.get(0)));
      levels.add(place.apply(jobs.isEmpty() ? step.job() : jobs.get(jobs.size() - 1)));
    }

    TimerValues timer = card.index().line(history, step);
    return new Mark(
        card.id(),
        place.apply(step.job()),
        levels,
        timer != null ? timer.id() : step.metric() != null ? step.metric() : step.timer(),
        step.before(),
        step.after(),
        step.state(),
        card.change(),
        card.label(),
        card.plainStory());
  }

  /** Inclusive times overlap, and so do those of different threads. */
  private static boolean fit(List<Line> lines, List<Dot> dots) {
    for (int run = 0; run < dots.size(); run++) {
      double sum = 0;
      for (Line line : lines) {
        sum += Objects.requireNonNullElse(line.times().get(run), 0f);
      }

      if (sum > (1 + TOLERANCE) * Objects.requireNonNullElse(dots.get(run).time(), 0f)) {
        return false;
      }
    }

    return !lines.isEmpty() && lines.stream().noneMatch(Line::inclusive);
  }

  /**
   * The call trees that the page offers for comparison, by job, up to the limit: first those of the
   * runs before and after each change, then those of the latest runs.
   */
  private static Map<String, JobPaths.Flame> trees(
      ContentIndex index, SiteLinks links, History history, List<StepCard> steps) {
    Map<String, Run> runs = new HashMap<>();
    history.runs().forEach(run -> runs.put(run.job(), run));
    List<String> latestFirst = new ArrayList<>(history.runs().stream().map(Run::job).toList());
    Collections.reverse(latestFirst);

    Map<String, JobPaths.Flame> trees = new LinkedHashMap<>();
    Stream.concat(
            steps.stream()
                .flatMap(
                    card ->
                        Stream.of(
                            card.typicalBefore(),
                            card.typicalAfter(),
                            card.beforeJob(),
                            card.afterJob())),
            latestFirst.stream())
        .distinct()
        .map(runs::get)
        .filter(Objects::nonNull)
        .takeWhile(run -> trees.size() < ReportLimits.COMPARED_TREES)
        .forEach(
            run ->
                new JobPaths(index, links, run)
                    .flame()
                    .ifPresent(flame -> trees.put(run.job(), flame)));
    return trees;
  }
}
