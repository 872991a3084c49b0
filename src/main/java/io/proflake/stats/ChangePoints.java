package io.proflake.stats;

import java.util.Arrays;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Finds the lasting steps of a series: spikes are flattened, the rest is divided into levels, and a
 * step is kept if neither noise nor drift explains it. Time is linear in the series' length.
 */
public final class ChangePoints {
  /** The minimum length of a level. Real histories have many bursts of three or four slow runs. */
  public static final int SHORTEST = 5;

  /** The last level may be this short if all its values are {@link #FAR} from the level before. */
  private static final int CONFIRMING = 3;

  /** A shorter series has no step. */
  public static final int FEWEST_VALUES = SHORTEST + CONFIRMING;

  /**
   * A value this many standard deviations away is an outlier. About one in 16,000 normally
   * distributed values is.
   */
  private static final double FAR = 4;

  /**
   * The penalty for a step is this times ln(length) times the variance, as for three parameters in
   * the Bayesian information criterion.
   */
  private static final double PENALTY = 3;

  /** A shorter series gets the penalty for this length, since its noise estimate is unreliable. */
  private static final int LEAST_LENGTH = 100;

  /** Noise is at least this part of the range, which keeps rounding errors from being steps. */
  private static final double RESOLUTION = 1e-5;

  /**
   * The smallest rise, on a log scale, that is reported after only two to four earlier runs: about
   * 10%.
   */
  private static final double EARLY_RISE = 0.1;

  /**
   * An early rise of this much, about 28%, counts however much the later runs differ from each
   * other, since they may be getting slower still.
   */
  private static final double PLAIN_RISE = 0.25;

  /** A step of this many standard deviations is too large to come from autocorrelated noise. */
  private static final double LEAP = 5;

  /**
   * A smaller step must reduce the sum of squares by this many long-run variances. The value keeps
   * false alarms on flat, autocorrelated series under 3%.
   */
  private static final double WANDERING = 20;

  /** Bounds the time; the noise estimate settles in a few rounds. */
  private static final int ROUNDS = 20;

  private ChangePoints() {}

  /** The first index of each new level. NaN and infinite values are gaps. */
  public static int[] find(double[] series) {
    return find(series, 1);
  }

  /**
   * As {@link #find(double[])}, with a correction for multiple testing: {@code among} series
   * together have about the false alarm rate of one.
   */
  public static int[] find(double[] series, int among) {
    int[] indexes =
        IntStream.range(0, series.length).filter(i -> Double.isFinite(series[i])).toArray();
    double[] values = Arrays.stream(indexes).mapToDouble(i -> series[i]).toArray();
    if (values.length < FEWEST_VALUES || !rescale(values)) {
      return new int[0];
    }
    // The chance of a false step falls as exp(-penalty / 2).
    double penalty = penalty(values.length) + 2 * Math.log(among);
    return Arrays.stream(steps(values, penalty)).map(i -> indexes[i]).toArray();
  }

  /**
   * As {@link #find(double[])}, for the logarithms of a history's times, without gaps. A noisy
   * stretch raises the noise of the whole series, so each level is searched again by its own noise.
   */
  public static int[] findInLogTimes(double[] logs) {
    int[] steps = find(logs);
    IntStream.Builder all = IntStream.builder();
    for (int i = 0; i <= steps.length && steps.length > 0; i++) {
      int from = i == 0 ? 0 : steps[i - 1];
      int to = i == steps.length ? logs.length : steps[i];
      if (from > 0) {
        all.add(from);
      }

      // Only the last level of the whole series may be shorter than the minimum length.
      Arrays.stream(find(Arrays.copyOfRange(logs, from, to), steps.length + 1))
          .filter(at -> to == logs.length || from + at <= to - SHORTEST)
          .forEach(at -> all.add(from + at));
    }

    int[] found = all.build().toArray();
    for (int i = 0; i < found.length; i++) {
      found[i] =
          exactStart(
              logs,
              i == 0 ? 0 : found[i - 1],
              found[i],
              i + 1 == found.length ? logs.length : found[i + 1]);
    }

    int early = earlyRise(logs, Math.min(logs.length, 2 * SHORTEST));
    return early < 0 || logs.length < early + SHORTEST
        ? found
        : IntStream.concat(
                IntStream.of(early), Arrays.stream(found).filter(at -> at >= early + SHORTEST))
            .toArray();
  }

  /**
   * The index from which all remaining values are far above the preceding level but too few to form
   * a level; -1 if there is none. The values are logarithms of times, without gaps.
   *
   * @param from where the last level begins
   */
  public static int unconfirmed(double[] values, int from) {
    for (int at = values.length - 1;
        at > values.length - SHORTEST && at >= Math.max(SHORTEST, from + CONFIRMING);
        at--) {
      // Estimate the level from recent values only, in case of drift, and the noise from a longer
      // window.
      double level = Samples.median(values, Math.max(from, at - 2 * SHORTEST), at);
      double limit = level + FAR * Samples.noise(values, Math.max(0, at - LEAST_LENGTH), at);
      if (values[at - 1] <= limit
          && Arrays.stream(values, at, values.length).allMatch(value -> value > limit)) {
        return at;
      }
    }
    return from == 0 && values.length < 2 * SHORTEST ? earlyRise(values, values.length) : -1;
  }

  /**
   * Whether the step at {@code at} is larger than autocorrelated noise could produce. The
   * segmentation underestimates autocorrelation in a short series, because its levels absorb part
   * of it.
   *
   * @param wholeNoise the {@link Samples#noise} of all the values
   */
  public static boolean isBeyondWandering(
      double[] values, double wholeNoise, int from, int at, int to) {
    double[] before = calmLevel(values, from, at);
    double[] after = calmLevel(values, at, to);
    double rise = Math.abs(centre(after) - centre(before));
    double[] residuals = ArrayUtils.addAll(before, after);
    double gain = rise * rise * before.length * after.length / residuals.length;
    double noise = Math.min(Samples.noise(values, from, to), wholeNoise);
    return rise >= LEAP * noise || gain >= WANDERING * Samples.longRunVariance(residuals, 2);
  }

  /**
   * Flattening spikes can move a step by a run or two, where a spike lies just beside it. This
   * moves it past the values that are nearer to the other level.
   */
  private static int exactStart(double[] values, int from, int at, int to) {
    double before = Samples.median(values, Math.max(from, at - 2 * SHORTEST), at);
    double after = Samples.median(values, at, Math.min(to, at + 2 * SHORTEST));
    DoublePredicate isAfter = value -> Math.abs(value - after) < Math.abs(value - before);
    int start = at;
    while (start < at + 2 && to - start > CONFIRMING && !isAfter.test(values[start])) {
      start++;
    }

    while (start <= at
        && start > at - 2
        && start - from > CONFIRMING
        && isAfter.test(values[start - 1])) {
      start--;
    }

    return start;
  }

  private static double[] calmLevel(double[] values, int from, int to) {
    return withoutSpikes(Arrays.copyOfRange(values, from, to), Samples.noise(values, from, to));
  }

  /** Subtracts the mean from the values, and returns it. */
  private static double centre(double[] values) {
    double mean = Arrays.stream(values).average().orElse(0);
    Arrays.setAll(values, i -> values[i] - mean);
    return mean;
  }

  /**
   * The reduction in the sum of squares, in units of the variance, that a change must achieve in a
   * series of this length.
   */
  static double penalty(int length) {
    return PENALTY * Math.log(Math.max(length, LEAST_LENGTH));
  }

  /**
   * The index at which the logarithms of times rise and stay high after only two to four runs; -1
   * if there is none. So few runs give a poor noise estimate, so the rise must be large as well.
   */
  private static int earlyRise(double[] logs, int until) {
    for (int at = 2; at < Math.min(SHORTEST, until); at++) {
      double ofLater = Math.min(FAR * Samples.noise(logs, at, until), PLAIN_RISE);
      double far = Math.max(FAR * Samples.noise(logs, 0, at), ofLater);
      double limit = Samples.median(logs, 0, at) + Math.max(far, EARLY_RISE);
      if (Arrays.stream(logs, 0, at).allMatch(value -> value < limit)
          && Arrays.stream(logs, at, until).allMatch(value -> value > limit)) {
        return at;
      }
    }

    return -1;
  }

  /**
   * Where the logarithms of times rise to stay far above the values before them, to the end; -1 if
   * they do not. It catches what the division into levels misses among few values, or between steps
   * that are close together. The noise is taken from the median difference, which such steps do not
   * raise.
   *
   * @param from where the last reported change ends
   */
  public static int lastingRise(double[] logs, int from) {
    double[] differences = new double[Math.max(1, logs.length - 1)];
    Arrays.setAll(differences, i -> logs.length < 2 ? 0 : Math.abs(logs[i + 1] - logs[i]));
    double far = Math.max(EARLY_RISE, LEAP * Samples.median(differences, 0, differences.length));
    double lowest = Double.POSITIVE_INFINITY;
    int start = -1;
    for (int at = logs.length - 1; at >= from + (from == 0 ? CONFIRMING : SHORTEST); at--) {
      lowest = Math.min(lowest, logs[at]);
      double limit = Samples.median(logs, Math.max(from, at - 2 * SHORTEST), at) + far;
      start = lowest > limit && logs[at - 1] <= limit ? at : start;
    }

    return start;
  }

  private static int[] steps(double[] values, double penalty) {
    double noise = Math.max(Samples.noise(values, 0, values.length), RESOLUTION);
    for (int at = Math.max(SHORTEST, values.length - SHORTEST + 1);
        at <= values.length - CONFIRMING;
        at++) {
      if (leaps(values, at, noise)) {
        Division earlier = divide(Arrays.copyOf(values, at), noise, penalty);
        if (leaps(values, at, Math.max(noise, earlier.deviation))) {
          return IntStream.concat(Arrays.stream(earlier.steps), IntStream.of(at)).toArray();
        }
      }
    }
    return divide(values, noise, penalty).steps;
  }

  /**
   * Whether all values from {@code at} on are far above, or all far below, the preceding level,
   * while the value just before {@code at} is still near that level.
   */
  private static boolean leaps(double[] values, int at, double noise) {
    double level = Samples.median(values, at - SHORTEST, at);
    double rise = Samples.median(values, at, values.length) - level;
    double side = Math.signum(rise);
    return side * (values[at - 1] - level) < side * rise / 2
        && Arrays.stream(values, at, values.length)
            .allMatch(value -> side * (value - level) > FAR * noise);
  }

  private static Division divide(double[] values, double noise, double penalty) {
    double[] calm = withoutSpikes(values, noise);
    double variance = noise * noise;
    Levels levels = new Levels(calm, SHORTEST, penalty * variance);
    for (int round = 1;
        round < ROUNDS && levels.count() > 1 && levels.longRunVariance() > variance;
        round++) {
      variance = levels.longRunVariance();
      levels = new Levels(calm, SHORTEST, penalty * variance);
    }
    double deviation = Math.sqrt(levels.variance());
    IntStream.Builder steps = IntStream.builder();
    for (int level = 1; level < levels.count(); level++) {
      if (Math.abs(levels.rise(level)) >= deviation
          && levels.gainOverLine(level) >= penalty * variance / 2) {
        steps.add(levels.start(level));
      }
    }
    return new Division(steps.build().toArray(), deviation);
  }

  /**
   * Replaces each outlier by the median of the values around it. A moving median preserves the
   * edges of steps.
   */
  static double[] withoutSpikes(double[] values, double noise) {
    int width = Math.min(values.length, 2 * SHORTEST - 1);
    double[] calm = new double[values.length];
    for (int i = 0; i < values.length; i++) {
      int from = Math.max(0, Math.min(values.length - width, i - SHORTEST + 1));
      double median = Samples.median(values, from, from + width);
      calm[i] = Math.abs(values[i] - median) > FAR * noise ? median : values[i];
    }
    return calm;
  }

  /**
   * Centres the values and divides them by their range without the two most extreme on each side,
   * so that squaring cannot overflow or underflow. Returns false if that range is 0.
   */
  private static boolean rescale(double[] values) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    double centre = sorted[sorted.length / 2];
    double range = sorted[sorted.length - CONFIRMING] - sorted[CONFIRMING - 1];
    Arrays.setAll(values, i -> (values[i] - centre) / range);
    return range > 0;
  }

  @SuppressWarnings("ArrayRecordComponent") // private, and never compared
  private record Division(int[] steps, double deviation) {}
}
