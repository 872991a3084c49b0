package io.proflake.history;

import io.proflake.stats.ChangePoints;
import io.proflake.stats.Drift;
import io.proflake.stats.Samples;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Finds the steps and drifts of the whole run's time, and the steps of single timers that the whole
 * run does not show.
 */
final class Shifts {
  /**
   * Two steps at most this many runs apart are treated as one event whose position is uncertain
   * because of noise.
   */
  static final int SAME_EVENT = ChangePoints.SHORTEST - 1;

  private final History history;
  private final double minChange;
  private final int among;
  private final double[] times;
  private final double[] logTimes;
  private final List<Shift> levels;
  private final List<Shift> wholeRun;
  private final int lastingRise;

  /** A step of one timer, with all the steps of that timer. */
  record OfTimer(Track track, Shift shift, List<Shift> levels) {}

  Shifts(History history, double minChange, int among) {
    this.among = among;
    this.history = history;
    this.minChange = minChange;
    this.times = history.times();
    // Noise is proportional to the time, so on a log scale it is about equal on all levels.
    this.logTimes = Arrays.stream(times).map(Math::log).toArray();
    this.levels = Shift.steps(ChangePoints.findInLogTimes(logTimes), times.length);
    List<Shift> steps =
        beyondWandering(levels, logTimes).stream().filter(step -> lasting(step, times)).toList();
    List<Shift> all = drifts(steps.stream().filter(step -> !isGradual(step)).toList());
    all.addAll(
        steps.stream()
            .filter(step -> all.stream().noneMatch(drift -> covers(drift, step)))
            .toList());
    all.sort(Comparator.comparingInt(Shift::at));
    int settled = all.stream().mapToInt(Shift::afterStart).max().orElse(0);
    this.lastingRise = ChangePoints.lastingRise(logTimes, settled);
    if (lastingRise >= 0 && times.length - lastingRise >= ChangePoints.SHORTEST) {
      Optional.of(Shift.step(settled, lastingRise, times.length))
          .filter(step -> matters(step, times))
          .ifPresent(all::add);
    }

    this.wholeRun = all.stream().filter(this::counts).toList();
  }

  /** Every step of the whole run, however small. */
  List<Shift> levels() {
    return levels;
  }

  /**
   * The steps and drifts of the whole run that are at least {@code minChange} in size, in order.
   */
  List<Shift> wholeRun() {
    return wholeRun;
  }

  /** The latest runs, if they are far slower than those before but too few to be a step. */
  Optional<Shift> unconfirmed() {
    int lastStep = levels.isEmpty() ? 0 : levels.get(levels.size() - 1).at();
    boolean briefRise =
        lastingRise > lastStep && times.length - lastingRise < ChangePoints.SHORTEST;
    int at = briefRise ? lastingRise : ChangePoints.unconfirmed(logTimes, lastStep);
    return at < 0
        ? Optional.empty()
        : Optional.of(
                Shift.step(Math.max(lastStep, at - 2 * ChangePoints.SHORTEST), at, times.length))
            .filter(step -> step.delta(times) > 0 && matters(step, times))
            .filter(this::counts);
  }

  /** The steps of single timers that the whole run does not show. */
  List<OfTimer> ofTimers() {
    double least = minChange * Arrays.stream(times).min().orElse(0);
    List<Track> varied =
        history.tracks().stream().filter(track -> Samples.range(track.times()) >= least).toList();
    List<OfTimer> found = new ArrayList<>();
    for (Track track : varied) {
      double[] values = track.times();
      // Without the offset, a timer that is sometimes missing or tiny would make huge jumps on the
      // log scale.
      double offset = Math.max(least, Double.MIN_NORMAL);
      double[] logs =
          Arrays.stream(values).map(value -> Math.log(Math.max(0, value) + offset)).toArray();
      List<Shift> steps = Shift.steps(ChangePoints.find(logs, varied.size()), values.length);
      for (Shift step : beyondWandering(steps, logs)) {
        Shift bounded = withinWholeRunSteps(step);
        if (lasting(bounded, values)
            && !shownByWholeRun(bounded, values)
            && !regrouped(bounded, track)
            && !history.isDueToSteps(bounded, values)) {
          found.add(new OfTimer(track, bounded, steps));
        }
      }
    }

    return found.stream().filter(step -> !isInAnother(step, found)).toList();
  }

  /**
   * Among many histories a change must be more significant. The detector chose where to test, and
   * estimates the noise from few runs, so the usual division by their number is not enough.
   */
  private boolean counts(Shift shift) {
    return !history.isDueToSteps(shift, times)
        && (among == 1 || shift.pValue(logTimes) < Causes.LIKELY / Math.pow(among, 2));
  }

  /**
   * Whether the trend on both sides of an upward step explains over half of it. That happens when
   * the step detector approximates a drift by a series of steps.
   */
  private boolean isGradual(Shift step) {
    double slope = (slope(step.from(), step.at()) + slope(step.at(), step.to())) / 2;
    return step.delta(logTimes) > 0
        && slope * (step.to() - step.from()) / 2 > step.delta(logTimes) / 2;
  }

  private double slope(int from, int to) {
    int middle = (from + to) / 2;
    return 2
        * (Samples.median(logTimes, middle, to) - Samples.median(logTimes, from, middle))
        / (to - from);
  }

  private boolean covers(Shift drift, Shift step) {
    return step.at() >= drift.at() - SAME_EVENT
        && step.at() <= drift.afterStart() + SAME_EVENT
        && isGradual(step);
  }

  /**
   * Looks for a drift in each stretch between steps. A drift may consist of a gradual rise, of
   * steps too small to report, or of both.
   */
  private List<Shift> drifts(List<Shift> steps) {
    List<Shift> drifts = new ArrayList<>();
    for (int i = 0; i <= steps.size(); i++) {
      int from = i == 0 ? 0 : steps.get(i - 1).at();
      int to = i == steps.size() ? times.length : steps.get(i).at();
      Drift.find(Arrays.copyOfRange(logTimes, from, to))
          .map(rise -> drift(from, from + rise.start(), from + rise.end(), to))
          .filter(drift -> drift.delta(times) > 0 && matters(drift, times))
          .ifPresent(drifts::add);
    }

    return drifts;
  }

  /**
   * If a rise has no flat stretch before or after it, the level on that side is estimated from the
   * rise's first or last eighth.
   */
  private static Shift drift(int from, int start, int end, int to) {
    int width = Math.max(ChangePoints.SHORTEST, (end - start) / 8);
    int beforeEnd = Math.max(start, from + width);
    int afterStart = Math.min(end, to - width);
    return new Shift(
        Math.max(from, beforeEnd - Shift.REACH),
        beforeEnd,
        start,
        afterStart,
        Math.min(to, afterStart + Shift.REACH));
  }

  private Shift withinWholeRunSteps(Shift step) {
    int from = step.from();
    int to = step.to();
    for (Shift other : levels) {
      if (other.at() < step.at() - SAME_EVENT) {
        from = Math.max(from, other.at());
      } else if (other.at() > step.at() + SAME_EVENT) {
        to = Math.min(to, other.at());
      }
    }

    return Shift.step(from, step.at(), to);
  }

  /**
   * Whether a change of the whole run at about the same time already reports this step of a timer.
   * A timer that got slower while the whole run got faster still needs its own row.
   */
  private boolean shownByWholeRun(Shift step, double[] values) {
    boolean faster = step.delta(values) < 0;
    return wholeRun.stream()
        .anyMatch(
            whole ->
                step.at() >= whole.at() - SAME_EVENT
                    && step.at() <= whole.afterStart() + SAME_EVENT
                    && (whole.isDrift() ? !faster : whole.delta(times) > 0 || faster));
  }

  /**
   * With inclusive times, a timer's step also appears in all its callers. Returns true if other
   * timers explain this step, so that only the innermost timer gets a row.
   */
  private boolean isInAnother(OfTimer step, List<OfTimer> all) {
    if (all.stream().noneMatch(other -> other.track().inclusive())) {
      return false;
    }

    double delta = step.shift().delta(step.track().times());
    List<Track> together =
        all.stream()
            .filter(other -> Math.abs(other.shift().at() - step.shift().at()) <= SAME_EVENT)
            .filter(other -> other.shift().delta(other.track().times()) * delta > 0)
            .map(OfTimer::track)
            .toList();
    return Causes.among(together, history, step.shift(), delta).stream()
        .noneMatch(cause -> cause.track().nameHash() == step.track().nameHash());
  }

  /** Whether the time only moved to or from a timer that was added, renamed or removed. */
  private boolean regrouped(Shift step, Track track) {
    double[] values = track.times();
    double own = step.delta(values);
    boolean ownCameOrWent = step.before(values) == 0 || step.after(values) == 0;
    double offset = 0;
    for (Track other : history.tracks()) {
      double before = step.before(other.times());
      double after = step.after(other.times());
      if ((ownCameOrWent || before == 0 || after == 0) && (after - before) * own < 0) {
        offset += Math.abs(after - before);
      }
    }

    // With inclusive times, adding a timer does not reduce its caller's time, so no offsetting
    // change can be expected.
    return offset >= Math.abs(own) / 2 || (ownCameOrWent && track.inclusive());
  }

  /**
   * Whether the step is large enough and significant in the runs close to it. The detector compared
   * whole levels, which can be much longer.
   */
  private boolean lasting(Shift step, double[] values) {
    return matters(step, values) && step.pValue(values) < Causes.LIKELY;
  }

  private static List<Shift> beyondWandering(List<Shift> steps, double[] logs) {
    double noise = Samples.noise(logs, 0, logs.length);
    List<Shift> beyond = new ArrayList<>();
    for (int nth = 0; nth < steps.size(); nth++) {
      int from = nth == 0 ? 0 : steps.get(nth - 1).at();
      int to = nth + 1 == steps.size() ? logs.length : steps.get(nth + 1).at();
      if (ChangePoints.isBeyondWandering(logs, noise, from, steps.get(nth).at(), to)) {
        beyond.add(steps.get(nth));
      }
    }

    return beyond;
  }

  private boolean matters(Shift shift, double[] values) {
    double size = Math.abs(shift.delta(values == times ? history.values() : values));
    return size > 0 && size >= minChange * Math.abs(shift.before(history.values()));
  }
}
