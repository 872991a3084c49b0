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

/** Each thread's exclusive time by path, summed over its records. */
final class ThreadPathTimes {
  private static final class Sums {
    private double calls = UNKNOWN;
    private double excl;
    private double children;
  }

  private final CallTree tree;
  private final NavigableMap<RankThread, NavigableMap<Integer, Sums>> byThread = new TreeMap<>();
  private @Nullable KnownAttribute time;
  private boolean wholeNumbers;
  private long entries;

  ThreadPathTimes(CallTree tree) {
    this.tree = tree;
  }

  boolean isEmpty() {
    return byThread.isEmpty();
  }

  boolean isSampled() {
    return time == KnownAttribute.SAMPLED;
  }

  /** The number of threads that have a time, on all ranks together. */
  int threads() {
    return byThread.size();
  }

  /** The rank, if there is just one; else 0. */
  int onlyRank() {
    return !byThread.isEmpty() && byThread.firstKey().rank() == byThread.lastKey().rank()
        ? byThread.firstKey().rank()
        : 0;
  }

  /**
   * Of the {@link Field#TIMES} that the file uses, only the first counts. Records without it are
   * skipped: those of a GPU overlap the host's time.
   */
  void add(RankThread thread, Measurement measurement) throws DumpException {
    KnownAttribute offered = measurement.first(KnownAttribute.TIMES);
    if (offered == null || (time != null && offered.compareTo(time) > 0)) {
      return;
    } else if (offered != time) {
      time = offered;
      wholeNumbers = true;
      entries = 0;
      byThread.clear();
    }

    double value = measurement.number(offered);
    wholeNumbers &= value == Math.rint(value);
    if (measurement.path() == CallTree.TOP) {
      // Time outside every region only helps to tell the unit.
      return;
    }

    NavigableMap<Integer, Sums> paths = byThread.computeIfAbsent(thread, key -> new TreeMap<>());
    Sums sums = paths.get(measurement.path());
    if (sums == null) {
      Limits.ENTRIES.check(++entries, measurement.line());
      sums = new Sums();
      paths.put(measurement.path(), sums);
    }

    sums.excl += value;
    sums.calls =
        CallTree.sumOfKnown(
            sums.calls, measurement.number(measurement.first(KnownAttribute.CALLS)));
  }

  /** Writes the rows, once, and returns the largest inclusive time. */
  double write(Sink sink, Map<KnownAttribute, String> units, boolean nanosecondClock) {
    KnownAttribute field = Objects.requireNonNull(time);
    double perSecond = perSecond(field.attribute(), units.getOrDefault(field, ""), nanosecondClock);
    CallTree.Flat flat = tree.flat();
    double longest = 0;
    for (Map.Entry<RankThread, NavigableMap<Integer, Sums>> entry : byThread.entrySet()) {
      int rank = entry.getKey().rank();
      int thread = entry.getKey().thread();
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
          sink.callpath(rank, thread, tree.path(node), sums.calls, excl, incl);
        }

        flat.add(node, sums.calls, excl, incl);
        longest = Math.max(longest, incl);
      }

      flat.drain((timer, calls, excl, incl) -> sink.timer(rank, thread, timer, calls, excl, incl));
    }

    return longest;
  }

  private double perSecond(String attribute, String unit, boolean nanosecondClock) {
    if (unit.equals("sec") || attribute.contains("scale#")) {
      return 1;
    } else if (attribute.endsWith(".ns") || unit.equals("nsec")) {
      return 1e9;
    } else if (unit.equals("msec")) {
      return 1e3;
    }

    if (unit.equals("usec")) {
      return 1e6;
    }

    // With no unit, fractions are seconds, and whole numbers are ticks of that version's clock.
    return !wholeNumbers ? 1 : nanosecondClock ? 1e9 : 1e6;
  }
}
