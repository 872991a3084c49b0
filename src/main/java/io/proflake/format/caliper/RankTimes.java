package io.proflake.format.caliper;

import static io.proflake.model.Sink.UNKNOWN;

import io.proflake.format.CallTree;
import io.proflake.format.DumpException;
import io.proflake.format.Limits;
import io.proflake.model.Sink;
import io.proflake.model.Table;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Each rank's exclusive time by path, summed over its records. */
final class RankTimes {
  private static final class Sums {
    private double calls = UNKNOWN;
    private double excl;
    private double children;
  }

  private final CallTree tree;
  private final NavigableMap<Integer, NavigableMap<Integer, Sums>> byRank = new TreeMap<>();
  private @Nullable Field time;
  private boolean wholeNumbers;
  private long entries;

  RankTimes(CallTree tree) {
    this.tree = tree;
  }

  boolean isEmpty() {
    return byRank.isEmpty();
  }

  boolean isSampled() {
    return time == Field.SAMPLED;
  }

  /** The rank, if there is just one; else 0. */
  int onlyRank() {
    return byRank.size() == 1 ? byRank.firstKey() : 0;
  }

  /**
   * Records without the file's best time are skipped, such as a GPU's, which overlap the host's.
   */
  void add(Measurement measurement) throws DumpException {
    Field offered = measurement.first(Field.TIMES);
    if (offered == null || (time != null && offered.compareTo(time) > 0)) {
      return;
    } else if (offered != time) {
      time = offered;
      wholeNumbers = true;
      entries = 0;
      byRank.clear();
    }

    double value = measurement.number(offered);
    wholeNumbers &= value == Math.rint(value);
    if (measurement.path() == CallTree.TOP) {
      // Time outside every region only helps to tell the unit.
      return;
    }

    NavigableMap<Integer, Sums> paths =
        byRank.computeIfAbsent(measurement.rank(), rank -> new TreeMap<>());
    Sums sums = paths.get(measurement.path());
    if (sums == null) {
      Limits.ENTRIES.check(++entries, measurement.line());
      sums = new Sums();
      paths.put(measurement.path(), sums);
    }

    sums.excl += value;
    sums.calls =
        CallTree.sumOfKnown(sums.calls, measurement.number(measurement.first(Field.CALLS)));
  }

  /** Writes the rows, once, and returns the largest inclusive time. */
  double write(Sink sink, Map<Field, String> units) {
    Field field = Objects.requireNonNull(time);
    double perSecond = perSecond(field.attribute(), units.getOrDefault(field, ""));
    CallTree.Flat flat = tree.flat();
    double longest = 0;
    for (Map.Entry<Integer, NavigableMap<Integer, Sums>> entry : byRank.entrySet()) {
      int rank = entry.getKey();
      NavigableMap<Integer, Sums> paths = entry.getValue();
      while (!paths.isEmpty()) {
        int node = paths.lastKey();
        Sums sums = paths.pollLastEntry().getValue();
        double total = sums.excl + sums.children;
        if (tree.parent(node) != CallTree.TOP) {
          paths.computeIfAbsent(tree.parent(node), parent -> new Sums()).children += total;
        }

        double excl = sums.excl / perSecond;
        double incl = total / perSecond;
        if (sink.wants(Table.CALLPATHS)) {
          sink.callpath(rank, 0, tree.path(node), sums.calls, excl, incl);
        }

        flat.add(node, sums.calls, excl, incl);
        longest = Math.max(longest, incl);
      }

      flat.drain((timer, calls, excl, incl) -> sink.timer(rank, 0, timer, calls, excl, incl));
    }

    return longest;
  }

  private double perSecond(String attribute, String unit) {
    if (unit.equals("sec") || attribute.contains("scale#")) {
      return 1;
    } else if (attribute.endsWith(".ns") || unit.equals("nsec")) {
      return 1e9;
    } else if (unit.equals("msec")) {
      return 1e3;
    }

    // With no unit, the default was whole microseconds up to version 2.3, and then seconds.
    return unit.equals("usec") || wholeNumbers ? 1e6 : 1;
  }
}
