package io.proflake.stats;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Finds the lasting steps of a series: spikes are flattened, the rest is divided into levels, and a
 * step is kept if neither noise nor drift explains it. Time is linear in the series' length.
 */
public final class ChangePoints {
  /** The fewest values of a level. Real histories have many bursts of three or four bad runs. */
  public static final int SHORTEST = 5;

  /** So many values confirm a last level if every one is {@link #FAR} from the level before. */
  private static final int CONFIRMING = 3;

  /** A shorter series has no step. */
  public static final int FEWEST_VALUES = SHORTEST + CONFIRMING;

  /** Deviations beyond which a value is not noise: one in 16,000 normal values gets there. */
  private static final double FAR = 4;

  /** Each step costs this times ln(length) variances, as for three parameters in Schwarz's rule. */
  private static final double PENALTY = 3;

  /** A shorter series pays the penalty of this length, since its noise is poorly known. */
  private static final int LEAST_LENGTH = 100;

  /** Noise is at least this part of the range, which keeps rounding errors from being steps. */
  private static final double RESOLUTION = 1e-5;

  /** Bounds the time; the noise estimate settles in a few rounds. */
  private static final int ROUNDS = 20;

  private ChangePoints() {}

  /** The first index of each new level. NaN and infinite values are gaps. */
  public static int[] find(double[] series) {
    return find(series, 1);
  }

  /** As {@link #find(double[])}, for one of so many series that share one series' false alarms. */
  public static int[] find(double[] series, int among) {
    int[] indexes =
        IntStream.range(0, series.length).filter(i -> Double.isFinite(series[i])).toArray();
    double[] values = Arrays.stream(indexes).mapToDouble(i -> series[i]).toArray();
    if (values.length < FEWEST_VALUES || !rescale(values)) {
      return new int[0];
    }
    // The chance of a false step falls as exp(-penalty / 2).
    double penalty =
        PENALTY * Math.log(Math.max(values.length, LEAST_LENGTH)) + 2 * Math.log(among);
    return Arrays.stream(steps(values, penalty)).map(i -> indexes[i]).toArray();
  }

  /**
   * Where the values begin that end the series far above the level before them, while they are too
   * few to be a level; -1 if there are none. The series must have no gaps.
   *
   * @param from where the last level begins
   */
  public static int unconfirmed(double[] values, int from) {
    for (int at = values.length - 1;
        at > values.length - SHORTEST && at >= Math.max(SHORTEST, from + CONFIRMING);
        at--) {
      // The usual level must not reach back over a drift, while noise is best known from all.
      double level = Samples.median(values, Math.max(from, at - 2 * SHORTEST), at);
      double limit = level + FAR * Samples.noise(values, Math.max(0, at - LEAST_LENGTH), at);
      if (values[at - 1] <= limit
          && Arrays.stream(values, at, values.length).allMatch(value -> value > limit)) {
        return at;
      }
    }
    return -1;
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

  /** Whether the values from here on, and none sooner, lie far to one side of those just before. */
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

  /** Replaces each value far from the median around it. A level's edge survives that median. */
  private static double[] withoutSpikes(double[] values, double noise) {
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
   * Centres the values and divides them by the range that is left without spikes, so that no unit
   * is too large or small to square. False if there is no such range.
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
