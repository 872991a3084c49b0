package io.proflake.format.mpip;

import io.proflake.format.Limits;
import io.proflake.format.Numbers;
import io.proflake.format.Run;
import io.proflake.model.Sink;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The section with each rank's total time, which gives the rank count and the wall time. */
final class RankTotals {
  /** Two totals of three-digit numbers are at least this close. */
  static final double ROUNDING = 0.98;

  private static final Set<String> STATISTICS = Set.of("Max", "Mean", "Min", "Stddev", "Aggregate");

  private final Map<String, Double> appTime = new HashMap<>();
  private int ranks;
  private double listedSeconds;
  private double appSeconds;
  private double mpiSeconds = Sink.UNKNOWN;

  /** Task AppTime MPITime MPI%. */
  boolean row(List<String> words) {
    if (words.size() != 4 || !Numbers.isNumber(words.get(1))) {
      return false;
    }

    int rank = Numbers.index(words.get(0));
    if (rank >= 0) {
      ranks = Math.max(ranks, rank + 1);
      appTime.merge("Max", Numbers.parse(words.get(1)), Math::max);
      listedSeconds += Numbers.parse(words.get(1));
    } else if (words.get(0).equals("*")) {
      appSeconds = Numbers.parse(words.get(1));
      mpiSeconds = Numbers.parse(words.get(2));
    }

    return rank >= 0 || words.get(0).equals("*");
  }

  /** A statistic, its AppTime and MPITime, and more. */
  boolean conciseRow(List<String> words) {
    if (words.size() < 3 || !STATISTICS.contains(words.get(0)) || !Numbers.isNumber(words.get(1))) {
      return false;
    }

    appTime.put(words.get(0), Numbers.parse(words.get(1)));
    if (words.get(0).equals("Aggregate")) {
      mpiSeconds = Numbers.parse(words.get(2));
    }

    return true;
  }

  /** The time of all ranks in MPI. */
  double mpiSeconds() {
    return mpiSeconds;
  }

  /** Whether the rows fall short of their total, as in a report that was abridged for a page. */
  boolean lacksRows() {
    return fallsShort(listedSeconds);
  }

  /** A concise report states no rank count, but it has a sum and a mean. 0 if unknown. */
  int conciseRanks() {
    double ratio = appTime.getOrDefault("Aggregate", 0.0) / appTime.getOrDefault("Mean", 0.0);
    return ratio > 0 && ratio <= (double) Limits.RANKS.most() ? (int) Math.round(ratio) : 0;
  }

  void write(Run run, int ranksWithHosts) {
    int stated = Math.max(ranks, ranksWithHosts);
    double longest = appTime.getOrDefault("Max", Sink.UNKNOWN);
    run.wallTime(longest);
    // If this many ranks could not add up to the total, the list was cut and the count is unknown.
    if (stated > 0 && !fallsShort(stated * longest)) {
      run.ranks(stated);
    } else if (conciseRanks() > 0) {
      run.ranks(conciseRanks()).param("ranks_inferred", "true");
    }
  }

  private boolean fallsShort(double seconds) {
    return appSeconds > 0 && seconds < ROUNDING * appSeconds;
  }
}
