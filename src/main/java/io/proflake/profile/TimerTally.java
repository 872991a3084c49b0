package io.proflake.profile;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/** One timer of one job over its ranks, by the rules of {@code timer_stats}. NaN is unknown. */
final class TimerTally {
  static final int CALLS = 0;
  static final int EXCL = 1;
  static final int INCL = 2;

  private static final int RANK = 3;
  private static final int WIDTH = 4;

  /**
   * The ranks of the job.
   *
   * @param seen how many left any data
   * @param all whether that is all of them
   * @param omitsRows whether a rank that has no row for a timer may yet have entered it
   */
  record Ranks(int seen, boolean all, boolean omitsRows) {}

  /** A mean over ranks, and the extremes. */
  record Spread(double mean, double min, double max) {}

  private final double[] summary = {Double.NaN, Double.NaN, Double.NaN};
  private double summaryMin = Double.NaN;
  private double summaryMax = Double.NaN;
  private double[] ranks = new double[WIDTH];
  private int end;
  private boolean ordered = true;

  /** A rank's figure is that of its slowest thread. */
  void add(int rank, double calls, double excl, double incl) {
    if (end == 0 || ranks[end - WIDTH + RANK] != rank) {
      ordered &= end == 0 || ranks[end - WIDTH + RANK] < rank;
      if (end == ranks.length) {
        ranks = Arrays.copyOf(ranks, 2 * end);
      }

      ranks[end + CALLS] = calls;
      ranks[end + EXCL] = excl;
      ranks[end + INCL] = incl;
      ranks[end + RANK] = rank;
      end += WIDTH;
    } else {
      raise(ranks, end - WIDTH, calls, excl, incl);
    }
  }

  void addSummary(double calls, double excl, double incl, double exclMin, double exclMax) {
    raise(summary, 0, calls, excl, incl);
    summaryMin = -larger(-summaryMin, -exclMin);
    summaryMax = larger(summaryMax, exclMax);
  }

  private static void raise(double[] figures, int at, double calls, double excl, double incl) {
    figures[at + CALLS] = larger(figures[at + CALLS], calls);
    figures[at + EXCL] = larger(figures[at + EXCL], excl);
    figures[at + INCL] = larger(figures[at + INCL], incl);
  }

  private static double larger(double a, double b) {
    return !Double.isFinite(a) || (Double.isFinite(b) && b > a) ? b : a;
  }

  /**
   * Whether the dump's summary of all ranks is used instead of per-rank rows that cover only some
   * ranks.
   */
  boolean prefersSummary(Ranks listed) {
    order();
    return end > 0
        && (!listed.all || lacks(listed))
        && (Double.isFinite(summary[EXCL]) || Double.isFinite(summary[INCL]));
  }

  private boolean lacks(Ranks listed) {
    return listed.omitsRows && end / WIDTH < listed.seen;
  }

  /** A rank without a row never entered the timer and counts as 0, unless the dump omits rows. */
  Spread spread(int figure, Ranks listed) {
    order();
    int absent = listed.omitsRows ? 0 : listed.seen - end / WIDTH;
    int known = 0;
    double sum = 0;
    double min = absent > 0 ? 0 : Double.POSITIVE_INFINITY;
    double max = Double.NEGATIVE_INFINITY;
    for (int at = figure; at < end; at += WIDTH) {
      if (Double.isFinite(ranks[at])) {
        known++;
        sum += ranks[at];
        min = Math.min(min, ranks[at]);
        max = Math.max(max, ranks[at]);
      }
    }

    // A mean over only the ranks that have an exclusive time could exceed the inclusive mean.
    if (known > 0 && !prefersSummary(listed) && (figure != EXCL || known >= known(INCL))) {
      return new Spread(sum / (known + absent), lacks(listed) ? Double.NaN : min, max);
    }

    return figure == EXCL
        ? new Spread(summary[EXCL], leastOfAll(), summaryMax)
        : new Spread(summary[figure], Double.NaN, Double.NaN);
  }

  private long known(int figure) {
    return IntStream.range(0, end / WIDTH)
        .filter(rank -> Double.isFinite(ranks[rank * WIDTH + figure]))
        .count();
  }

  /**
   * The minimum over all ranks. If the dump's minimum exceeds its mean, it covers only the ranks
   * that entered the timer, so the true minimum is 0.
   */
  private double leastOfAll() {
    return summaryMin > 1.01 * summary[EXCL] ? 0 : summaryMin;
  }

  /** Merges the threads of each rank, for dumps that do not list them consecutively. */
  private void order() {
    if (!ordered) {
      double[] mixed = ranks;
      int count = end / WIDTH;
      ranks = new double[mixed.length];
      end = 0;
      ordered = true;
      IntStream.range(0, count)
          .mapToObj(i -> i * WIDTH)
          .sorted(Comparator.comparingDouble(at -> mixed[at + RANK]))
          .forEachOrdered(
              at ->
                  add(
                      (int) mixed[at + RANK],
                      mixed[at + CALLS],
                      mixed[at + EXCL],
                      mixed[at + INCL]));
    }
  }
}
