package io.proflake.format.caliper;

import io.proflake.format.CallTree;
import io.proflake.format.DumpException;
import io.proflake.format.Limits;
import io.proflake.model.Sink;
import io.proflake.model.Summary;
import io.proflake.model.Table;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * The "spot" form: statistics over ranks, one record a path. Its averages cover only the ranks that
 * entered a region, so means are worked out from the sums.
 */
final class SpotStatistics {
  private final CallTree tree;

  /** By thread and path. These summaries hold sums over ranks in the place of means. */
  private final Map<Integer, Map<Integer, Summary>> byThread = new TreeMap<>();

  private long entries;

  private double longestAverage;
  private int ranksSeen;

  SpotStatistics(CallTree tree) {
    this.tree = tree;
  }

  boolean isEmpty() {
    return byThread.isEmpty();
  }

  /** How many ranks entered the longest region, whose figures lose least to rounding. */
  int ranksSeen() {
    return ranksSeen;
  }

  void add(int thread, Measurement measurement) throws DumpException {
    double incl = measurement.number(KnownAttribute.INCL_SUM);
    if (Double.isNaN(incl)) {
      throw new DumpException(
          measurement.line(),
          "statistics without "
              + KnownAttribute.INCL_SUM.attribute()
              + " are not read, because their averages leave out ranks. "
              + CaliperFormat.EXPORT);
    }

    double average = measurement.number(KnownAttribute.INCL_AVG);
    if (average > longestAverage) {
      longestAverage = average;
      ranksSeen = (int) Math.min(Math.round(Math.abs(incl / average)), Limits.RANKS.most());
    }

    Summary total =
        new Summary(
            measurement.number(KnownAttribute.CALLS_SUM),
            measurement.number(KnownAttribute.EXCL_SUM),
            incl,
            measurement.number(KnownAttribute.EXCL_MIN),
            measurement.number(KnownAttribute.EXCL_MAX),
            measurement.number(KnownAttribute.INCL_MIN),
            measurement.number(KnownAttribute.INCL_MAX));
    Map<Integer, Summary> totals = byThread.computeIfAbsent(thread, key -> new TreeMap<>());
    entries += totals.containsKey(measurement.path()) ? 0 : 1;
    Limits.ENTRIES.check(entries, measurement.line());
    totals.merge(measurement.path(), total, SpotStatistics::plus);
  }

  /**
   * Writes the rows, each summed over a rank's threads, and returns the largest inclusive time of
   * one thread.
   */
  double write(Sink sink, int ranks) {
    Map<Integer, Summary> means = new TreeMap<>();
    double longest = 0;
    for (Map<Integer, Summary> totals : byThread.values()) {
      Map<Integer, Double> children = new HashMap<>();
      totals.forEach((node, total) -> children.merge(tree.parent(node), total.incl(), Double::sum));
      for (Map.Entry<Integer, Summary> entry : totals.entrySet()) {
        Summary total = entry.getValue();
        double rest = Math.max(0, total.incl() - children.getOrDefault(entry.getKey(), 0.0));
        double excl = (Double.isNaN(total.excl()) ? rest : total.excl()) / ranks;
        double incl = total.incl() / ranks;
        means.merge(
            entry.getKey(), with(total, total.calls() / ranks, excl, incl), SpotStatistics::plus);
        longest = Math.max(longest, Double.isNaN(total.inclMax()) ? incl : total.inclMax());
      }
    }

    Map<String, Summary> extremes = new HashMap<>();
    CallTree.Flat flat = tree.flat();
    means.forEach(
        (node, mean) -> {
          if (sink.wants(Table.CALLPATHS)) {
            sink.callpath(tree.path(node), mean);
          }

          flat.add(node, mean.calls(), mean.excl(), mean.incl());
          extremes.merge(tree.name(node), mean, SpotStatistics::plus);
        });
    flat.drain(
        (timer, calls, excl, incl) ->
            sink.timer(
                timer, with(Objects.requireNonNull(extremes.get(timer)), calls, excl, incl)));
    return longest;
  }

  /** The extremes of a sum are unknown, since those of its parts may be on different ranks. */
  private static Summary plus(Summary first, Summary second) {
    return Summary.means(
        CallTree.sumOfKnown(first.calls(), second.calls()),
        first.excl() + second.excl(),
        first.incl() + second.incl());
  }

  private static Summary with(Summary extremes, double calls, double excl, double incl) {
    return new Summary(
        calls,
        excl,
        incl,
        extremes.exclMin(),
        extremes.exclMax(),
        extremes.inclMin(),
        extremes.inclMax());
  }
}
