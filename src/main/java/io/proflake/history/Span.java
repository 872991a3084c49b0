package io.proflake.history;

import io.proflake.stats.ChangePoints;
import io.proflake.stats.Samples;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Where a change may lie: its first run is one from {@code earliest} to {@code latest}. For a drift
 * these are the ends of its rise.
 */
public record Span(int earliest, int latest) {
  /**
   * A start is possible if it fits worse than the best by at most this many variances, which gives
   * a change point's 95% confidence region.
   */
  private static final double MARGIN = 7.35;

  /** A run that is four standard deviations from both levels says nothing of which it is in. */
  private static final double LARGEST_MISFIT = 4 * 4;

  /** A run within this part of the step from a level is in that level, however small the noise. */
  private static final double CLOSE = 1 / 8.0;

  static Span of(Shift shift, double[] values) {
    if (shift.isDrift()) {
      return new Span(shift.at(), shift.afterStart());
    }

    double before = shift.before(values);
    double after = shift.after(values);
    double least = CLOSE * Math.abs(after - before);
    double noiseBefore = Math.max(least, Samples.noise(values, shift.from(), shift.at()));
    double noiseAfter = Math.max(least, Samples.noise(values, shift.at(), shift.to()));
    int first = Math.max(shift.from() + 1, shift.at() - ChangePoints.SHORTEST);
    int last = Math.min(shift.to() - 1, shift.at() + ChangePoints.SHORTEST);
    double[] misfits = new double[last - first + 1];
    for (int run = first; run < last; run++) {
      misfits[run - first + 1] =
          misfits[run - first]
              + misfit(values[run] - before, noiseBefore)
              - misfit(values[run] - after, noiseAfter);
    }

    double limit = Arrays.stream(misfits).min().orElseThrow() + MARGIN;
    int[] starts =
        IntStream.rangeClosed(first, last)
            .filter(start -> start == shift.at() || misfits[start - first] <= limit)
            .toArray();
    return new Span(starts[0], starts[starts.length - 1]);
  }

  private static double misfit(double distance, double noise) {
    return Math.min(LARGEST_MISFIT, Math.pow(distance / noise, 2));
  }
}
