package io.proflake.report.content;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The rows of the queries about the whole lake. Times are seconds and instants are epoch
 * milliseconds. A {@code total} is how many rows there were before the query's cap.
 */
public final class OverviewRows {
  private OverviewRows() {}

  /** The first and the last run leave out those dated only by their files' modification times. */
  public record Totals(
      long jobs,
      long histories,
      long singles,
      long partial,
      @Nullable Long firstRun,
      @Nullable Long lastRun,
      @Nullable Double coreHours,
      long unmetered,
      boolean severalScales) {}

  /**
   * A change: a step or a drift.
   *
   * @param levelBounds where the old level starts and ends, and then the new one, in runs from
   *     {@code job}; the ends are exclusive
   * @param headline whether it shows in the whole run's time
   * @param incidents how many incidents have a change in its state
   */
  public record Step(
      String history,
      String series,
      String state,
      String incident,
      String shape,
      String job,
      @Nullable String previousJob,
      long runAt,
      @Nullable String timer,
      @Nullable String metric,
      @Nullable String unit,
      boolean worse,
      double before,
      double after,
      double now,
      @Nullable Double ratio,
      double severity,
      boolean recent,
      boolean headline,
      List<Integer> levelBounds,
      List<Cause> causes,
      long allCauses,
      Map<String, String> changedParams,
      List<String> briefParams,
      Map<String, String> commits,
      String story,
      Together together,
      long total,
      long incidents)
      implements JobPageRows.OfJob {
    public boolean needsAttention() {
      return state.equals("open") || state.equals("unconfirmed");
    }

    public boolean isStillSlow() {
      return needsAttention() || state.equals("accepted");
    }

    public boolean isOfRunTime() {
      return timer == null && metric == null;
    }

    /** The median before it (side 0) or after it (side 1). */
    public double level(int side) {
      return side == 0 ? before : after;
    }

    public boolean isDrift() {
      return shape.equals("drift");
    }
  }

  /**
   * A change's incident.
   *
   * @param names today's, and then those that it had before
   * @param scope what its series share, in words
   */
  public record Together(
      List<String> names,
      @Nullable String scope,
      Map<String, String> commits,
      long beganAt,
      long series) {}

  /** A timer that moved with a change; a remainder is only the root timer's unexplained part. */
  public record Cause(
      String timer,
      double before,
      double after,
      String kind,
      @Nullable Double callsRatio,
      boolean remainder) {
    public double delta() {
      return after - before;
    }
  }

  public record Problem(
      String file,
      @Nullable Long line,
      @Nullable String job,
      String severity,
      String message,
      long total) {
    /** The message with a capital, unless it starts with a name, whose case must stay. */
    public String sentence() {
      return message.matches("(?s)(the|this|an?|no|only|cannot|expected|ignored) .*")
          ? StringUtils.capitalize(message)
          : message;
    }
  }

  public record Host(
      String host, long jobs, long slowJobs, @Nullable Double excess, List<String> worstJobs) {}

  /** The core-hours of an app or its timer. Inclusive ones overlap those of other timers. */
  public record Usage(
      @Nullable String app,
      @Nullable String timer,
      double coreHours,
      boolean inclusive,
      @Nullable String costliestJob) {}

  /** A row of {@code waste}; {@code total} is the core-hours that all jobs lost. */
  public record Loss(
      @Nullable String job,
      @Nullable String allocation,
      String kind,
      double lostCoreHours,
      String advice,
      double total) {}

  /** A row of {@code studies}. */
  public record Ranked(
      String study,
      String kind,
      double minScale,
      double maxScale,
      @Nullable Double efficiency,
      @Nullable Double efficientScale,
      long total) {}

  /**
   * A job's figures.
   *
   * @param position its place among all the runs of its history, from 1
   * @param datedByFile whether {@code runAt} is only when the dump was last modified
   * @param totalName what {@code time} is, if it is not how long the run took
   */
  public record Run(
      String job,
      int position,
      String series,
      String format,
      @Nullable String app,
      @Nullable String machine,
      @Nullable Integer ranks,
      @Nullable Integer threads,
      String status,
      long runAt,
      boolean datedByFile,
      @Nullable Double time,
      @Nullable String totalName,
      @Nullable Double steps,
      @Nullable Double mpiTime,
      @Nullable Double loadBalance,
      @Nullable Double communicationEfficiency,
      @Nullable Double parallelEfficiency,
      @Nullable Double coreHours,
      boolean overlappingPaths,
      boolean omitsSmallTimers,
      boolean inclusiveMaxima) {
    /** How many neighbouring ranks share a bin if there may be only so many bins. */
    public int binWidth(int bins) {
      return ranks == null || ranks < 1 ? 1 : (ranks - 1) / bins + 1;
    }

    public boolean isComplete() {
      return status.equals("complete");
    }
  }

  /**
   * The complete runs of one series at one size, oldest first. Of a long history these are the
   * latest and some earlier ones.
   *
   * @param status steady, noisy, drifting, stopped or too short
   * @param usualSteps the steps that its changes' times are scaled to, if its runs' steps vary
   */
  public record History(
      String history,
      long total,
      List<Run> runs,
      String status,
      @Nullable Double noise,
      boolean overdue,
      List<String> slowHosts,
      @Nullable Double usualSteps) {
    public Run latest() {
      return runs.get(runs.size() - 1);
    }

    /** The place of the run from which on none is left out. */
    public int unbrokenFrom() {
      int first = runs.size() - 1;
      while (first > 0 && runs.get(first - 1).position() + 1 == runs.get(first).position()) {
        first--;
      }

      return first;
    }

    /** For each run, what its times are multiplied by when changes are looked for. */
    public double[] stepFactors() {
      Double usual = usualSteps;
      double[] steps =
          runs.stream()
              .mapToDouble(run -> usual == null || run.steps() == null ? Double.NaN : run.steps())
              .toArray();
      return io.proflake.history.History.stepFactors(steps, usual == null ? 1 : usual);
    }

    /**
     * The runs' times scaled to the usual number of steps, as in change detection; NaN where
     * unknown.
     */
    public double[] judgedTimes() {
      double[] times = stepFactors();
      for (int i = 0; i < times.length; i++) {
        times[i] *= Objects.requireNonNullElse(runs.get(i).time(), Double.NaN);
      }

      return times;
    }
  }

  /**
   * A param that is not the same in all of a history's runs.
   *
   * @param runs the places, among the history's runs, of those that have it
   * @param total how many such params the history has
   */
  public record ParamValues(
      String history, String key, List<Integer> runs, List<String> values, long total) {}

  /**
   * One timer, or one metric, through a history.
   *
   * @param id its name, less any line number that moves from build to build
   * @param timer its latest name
   * @param unit of a metric; null for a timer
   * @param runs the places, among the history's runs, of those that have the timer
   */
  public record TimerValues(
      String history,
      String id,
      String timer,
      @Nullable String unit,
      boolean inclusive,
      List<Integer> runs,
      List<Double> times,
      long total) {}
}
