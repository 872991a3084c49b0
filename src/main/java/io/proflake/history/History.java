package io.proflake.history;

import io.proflake.stats.Samples;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One measure of a case's runs, in order and made comparable: scaled to the same number of steps,
 * and corrected for a slow host. {@link ChangeFinder} looks for changes in it. Whatever is
 * measured, the detector sees {@link #times}, in which more is worse.
 */
public final class History {
  /**
   * A run's time follows its steps if it changes by at least this power of their ratio. The rest of
   * its time may be start-up.
   */
  private static final double LEAST_ELASTICITY = 0.1;

  /** An only timer with this part of the time stands for the run. */
  private static final double WHOLE = 0.9;

  private final Measured measured;
  private final List<RunProfile> runs;
  private final ParamHistory params;
  private final List<Track> tracks;
  private final double[] values;
  private final double[] times;
  private final double[] measuredTimes;
  private final boolean undivided;
  private @Nullable Double usualSteps;

  /** The history of the time, from runs that all have one. */
  public History(Iterator<RunProfile> inOrder) {
    this(new Histories(inOrder), Measured.TIME);
  }

  History(Histories all, Measured measured) {
    int[] positions = all.positions(measured);
    this.measured = measured;
    this.runs = Arrays.stream(positions).mapToObj(all.runs()::get).toList();
    this.params = all.params().of(positions);
    this.tracks = measured.metric() == null ? all.tracks() : List.of();
    this.values = all.values(measured);
    this.measuredTimes = measured.costs(values).clone();
    if (measured.growsWithSteps()) {
      scaleToUsualSteps(Arrays.stream(positions).mapToDouble(all::steps).toArray());
    }

    this.times = measured.costs(values);
    this.undivided =
        tracks.isEmpty()
            || (tracks.size() == 1
                && Samples.median(tracks.get(0).times(), 0, times.length)
                    >= WHOLE * Samples.median(times, 0, times.length));
  }

  public Measured measured() {
    return measured;
  }

  public List<RunProfile> runs() {
    return runs;
  }

  /** Each run's figure, in its unit. */
  public double[] values() {
    return values;
  }

  /** The total time of each run, or for a metric its {@link Measured#costs}. */
  public double[] times() {
    return times;
  }

  public List<Track> tracks() {
    return tracks;
  }

  /** Whether it has timers, and none with an exclusive time. */
  boolean isInclusive() {
    return !tracks.isEmpty() && tracks.stream().allMatch(Track::inclusive);
  }

  /** Whether no timer can explain a change, since it has none, or one that is the run itself. */
  boolean isUndivided() {
    return undivided;
  }

  ParamHistory params() {
    return params;
  }

  /** The number of steps that all times are scaled to; null if the runs' steps do not vary. */
  public @Nullable Double usualSteps() {
    return usualSteps;
  }

  /**
   * Whether the time per step changed only because the number of steps did. With fewer steps, the
   * fixed start-up cost raises the time per step, although the measured time falls. If the run's
   * time does not follow its steps at all, as in a run that ends at a time limit, the change is
   * real.
   */
  boolean isDueToSteps(Shift shift, double[] values) {
    if (usualSteps == null) {
      return false;
    }

    double[] unscaled = new double[values.length];
    Arrays.setAll(unscaled, i -> values[i] * measuredTimes[i] / times[i]);
    double[] work = new double[values.length];
    Arrays.setAll(work, i -> measuredTimes[i] / times[i]);
    double elasticity =
        Math.log(shift.after(measuredTimes) / shift.before(measuredTimes))
            / Math.log(shift.after(work) / shift.before(work));
    return shift.pValue(work) < Causes.LIKELY
        && elasticity >= LEAST_ELASTICITY
        && shift.delta(unscaled) / shift.delta(values) < 0.25;
  }

  /** Removes what a slow host added to the times of the runs on it. */
  void correctFor(SlowHost host) {
    double[] uncorrected = times.clone();
    host.correct(times);
    if (values != times) {
      host.correct(values);
    }

    tracks.forEach(track -> host.correct(track.times()));
    Arrays.setAll(measuredTimes, i -> measuredTimes[i] * times[i] / uncorrected[i]);
  }

  /**
   * The factor that scales each run's times to the usual number of steps. A run that does not state
   * its steps (NaN) is assumed to have as many as the run before it.
   */
  public static double[] stepFactors(double[] steps, double usual) {
    double count = Arrays.stream(steps).filter(History::isCount).findFirst().orElse(usual);
    double[] factors = new double[steps.length];
    for (int i = 0; i < steps.length; i++) {
      count = isCount(steps[i]) ? steps[i] : count;
      factors[i] = usual / count;
    }

    return factors;
  }

  private void scaleToUsualSteps(double[] steps) {
    double[] stated = Arrays.stream(steps).filter(History::isCount).toArray();
    if (Arrays.stream(stated).distinct().count() < 2) {
      return;
    }

    double usual = Math.ceil(Samples.median(stated, 0, stated.length));
    double[] factors = stepFactors(steps, usual);
    for (int i = 0; i < values.length; i++) {
      values[i] *= factors[i];
      for (Track track : tracks) {
        track.times()[i] *= factors[i];
        track.calls()[i] *= factors[i];
      }
    }

    usualSteps = usual;
  }

  private static boolean isCount(double steps) {
    return steps >= 1 && Double.isFinite(steps);
  }
}
