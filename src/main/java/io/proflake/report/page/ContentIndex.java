package io.proflake.report.page;

import static java.util.stream.Collectors.groupingBy;

import io.proflake.history.TimerKey;
import io.proflake.report.content.JobPageRows.OfJob;
import io.proflake.report.content.OverviewRows.History;
import io.proflake.report.content.OverviewRows.ParamValues;
import io.proflake.report.content.OverviewRows.Run;
import io.proflake.report.content.OverviewRows.Step;
import io.proflake.report.content.OverviewRows.TimerValues;
import io.proflake.report.content.ReportContent;
import io.proflake.report.content.ReportLimits;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds things in a report's content. */
final class ContentIndex {
  private final ReportContent content;
  private final ShortNames seriesNames;
  private final boolean lacksSettledSteps;
  private final Map<String, List<Step>> steps;
  private final Map<String, List<Step>> stepsOfIncident;
  private final Map<String, List<TimerValues>> values;
  private final Map<String, List<TimerValues>> metrics;
  private final Map<String, List<ParamValues>> settings;
  private final Map<String, List<History>> historiesOfSeries;
  private final Map<String, History> histories = new HashMap<>();
  private final Map<String, History> historyOfJob = new HashMap<>();
  private final IdentityHashMap<List<? extends OfJob>, Map<String, ? extends List<? extends OfJob>>>
      byJob = new IdentityHashMap<>();

  ContentIndex(ReportContent content) {
    this.content = content;
    this.steps =
        content.overview().steps().stream()
            .sorted(Comparator.comparing((Step step) -> step.timer() != null))
            .collect(groupingBy(Step::history));
    this.stepsOfIncident = content.overview().steps().stream().collect(groupingBy(Step::incident));
    this.lacksSettledSteps =
        content.overview().steps().stream()
            .anyMatch(step -> !step.needsAttention() && step.total() > ReportLimits.STEPS);
    this.values = content.details().values().stream().collect(groupingBy(TimerValues::history));
    this.metrics = content.details().metrics().stream().collect(groupingBy(TimerValues::history));
    this.settings = content.details().settings().stream().collect(groupingBy(ParamValues::history));
    this.historiesOfSeries =
        content.histories().stream().collect(groupingBy(history -> history.latest().series()));
    for (History history : content.histories()) {
      histories.put(history.history(), history);
      history.runs().forEach(run -> historyOfJob.put(run.job(), history));
    }

    // Find the common folders only from series with several runs. Otherwise one dump from another
    // folder would lengthen the names of all the others.
    List<String> repeated =
        content.histories().stream()
            .filter(history -> history.runs().size() > 1)
            .map(history -> history.latest().series())
            .toList();
    this.seriesNames = new ShortNames(repeated.isEmpty() ? historiesOfSeries.keySet() : repeated);
  }

  ReportContent content() {
    return content;
  }

  /** The rows of one job. Each list is indexed once, when it is first asked about. */
  @SuppressWarnings("unchecked") // The index of a list holds that list's own rows.
  <T extends OfJob> List<T> rows(List<T> all, String job) {
    var index = byJob.computeIfAbsent(all, rows -> all.stream().collect(groupingBy(OfJob::job)));
    return Objects.requireNonNullElse((List<T>) index.get(job), List.of());
  }

  /** The changes of a history, those of the whole run first. */
  List<Step> steps(History history) {
    return steps.getOrDefault(history.history(), List.of());
  }

  /** The changes of an incident, in all states. */
  List<Step> steps(String incident) {
    return stepsOfIncident.getOrDefault(incident, List.of());
  }

  /** How many changes of this state the lake has, fetched or not. */
  long stepsIn(String state) {
    return content.overview().steps().stream()
        .filter(step -> step.state().equals(state))
        .mapToLong(Step::total)
        .findFirst()
        .orElse(0);
  }

  /** Whether some of the changes that need no attention were past the cap. */
  boolean lacksSettledSteps() {
    return lacksSettledSteps;
  }

  long incidentsIn(String state) {
    return content.overview().steps().stream()
        .filter(step -> step.state().equals(state))
        .mapToLong(Step::incidents)
        .findFirst()
        .orElse(0);
  }

  List<TimerValues> metrics(History history) {
    return metrics.getOrDefault(history.history(), List.of());
  }

  List<ParamValues> settings(History history) {
    return settings.getOrDefault(history.history(), List.of());
  }

  /** The timer or metric that a change is of; null if it is of neither, or that was not fetched. */
  @Nullable TimerValues line(History history, Step step) {
    return step.timer() != null
        ? timer(history, step.timer())
        : metrics(history).stream()
            .filter(line -> line.timer().equals(step.metric()))
            .findFirst()
            .orElse(null);
  }

  /** The timers of a history, those that are large or that move first. */
  List<TimerValues> timers(History history) {
    return values.getOrDefault(history.history(), List.of());
  }

  /** The timer of a history that had this name in some run. */
  @Nullable TimerValues timer(History history, String name) {
    List<TimerValues> timers = timers(history);
    return withId(timers, name).or(() -> withId(timers, TimerKey.of(name))).orElse(null);
  }

  private static Optional<TimerValues> withId(List<TimerValues> timers, String id) {
    return timers.stream().filter(timer -> timer.id().equals(id)).findFirst();
  }

  @Nullable History history(Step step) {
    return histories.get(step.history());
  }

  /** The history of a complete job. */
  @Nullable History historyOf(@Nullable String job) {
    return historyOfJob.get(job);
  }

  /** The history that a run is in or, if it is partial, that it would be in. */
  @Nullable History history(Run run) {
    return run.isComplete()
        ? historyOf(run.job())
        : histories(run.series()).stream()
            .filter(history -> wouldJoin(run, history))
            .findFirst()
            .orElse(null);
  }

  static boolean wouldJoin(Run partial, History history) {
    Run latest = history.latest();
    return partial.series().equals(latest.series())
        && partial.format().equals(latest.format())
        && (partial.ranks() == null || Objects.equals(partial.ranks(), latest.ranks()));
  }

  /** A series has a history for each size that it ran at. */
  List<History> histories(String series) {
    return historiesOfSeries.getOrDefault(series, List.of());
  }

  String shortName(String series) {
    return seriesNames.of(series);
  }

  /** A history's short name, with its size if the series ran at several. */
  String name(History history) {
    Run latest = history.latest();
    return shortName(latest.series())
        + (histories(latest.series()).size() > 1 ? " (" + RunText.setup(latest) + ")" : "");
  }

  /** The largest finite value, or 0: the length of a full bar. */
  static <T> double largest(List<T> rows, Function<T, @Nullable Double> value) {
    return rows.stream()
        .map(value)
        .map(PageText::finite)
        .filter(Objects::nonNull)
        .mapToDouble(each -> each)
        .max()
        .orElse(0);
  }
}
