package io.proflake.format.caliper;

import static io.proflake.model.Sink.UNKNOWN;

import io.proflake.format.CallTree;
import io.proflake.format.Limits;
import io.proflake.format.caliper.CounterAttribute.Kind;
import io.proflake.model.Sink;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The values of a file's {@link CounterAttribute}s by thread and path, which become {@code
 * counters}.
 */
final class Counters {
  static final long MOST_VALUES = 8 * Limits.ENTRIES.most();

  /** Stands for values that differ and cannot be added. It is written as unknown. */
  private static final double DIFFERING = Double.POSITIVE_INFINITY;

  private static final int VALUES_PER_ENTRY = 8;

  private final CallTree tree;
  private final Map<CounterAttribute, Integer> columns = new LinkedHashMap<>();
  private final Map<RankThread, Map<Integer, double[]>> byThread = new TreeMap<>();
  private long held;

  Counters(CallTree tree) {
    this.tree = tree;
  }

  /** Whether there were too many values to hold, so that none is kept. */
  boolean overflowed() {
    return held > MOST_VALUES;
  }

  void add(RankThread thread, int path, Map<CounterAttribute, Double> values) {
    if (values.isEmpty() || path == CallTree.TOP || overflowed()) {
      return;
    }

    values.keySet().forEach(metric -> columns.putIfAbsent(metric, columns.size()));
    double[] sums =
        byThread
            .computeIfAbsent(thread, key -> new HashMap<>())
            .compute(path, (key, old) -> widened(old));
    values.forEach(
        (metric, value) -> {
          int column = columns.getOrDefault(metric, 0);
          sums[column] = combine(metric.kind(), sums[column], value);
        });
    if (overflowed()) {
      byThread.clear();
    }
  }

  /** The amounts of the average rank are sums over ranks, and are divided by their number. */
  void write(Sink sink, int ranks) {
    Set<String> counters = new LinkedHashSet<>();
    columns.keySet().forEach(metric -> counters.add(metric.counter()));
    byThread.forEach(
        (thread, paths) -> {
          for (String counter : counters) {
            Map<String, Double> singles = new LinkedHashMap<>();
            column(paths, new CounterAttribute(counter, Kind.SINGLE))
                .forEach(
                    (node, value) ->
                        singles.merge(
                            tree.name(node), value, (a, b) -> combine(Kind.SINGLE, a, b)));
            singles.values().removeIf(value -> value == DIFFERING);
            singles.forEach(
                (timer, value) ->
                    sink.counter(thread.rank(), thread.thread(), timer, counter, value, UNKNOWN));
            writeAmounts(sink, thread, paths, counter, thread.rank() == Sink.NONE ? ranks : 1);
          }
        });
  }

  /** Works out the inclusive amounts from the exclusive ones, or else the other way round. */
  private void writeAmounts(
      Sink sink, RankThread thread, Map<Integer, double[]> paths, String counter, int ranks) {
    NavigableMap<Integer, Double> left =
        column(paths, new CounterAttribute(counter, Kind.EXCLUSIVE));
    boolean exclusive = !left.isEmpty();
    left = exclusive ? left : column(paths, new CounterAttribute(counter, Kind.INCLUSIVE));
    if (left.isEmpty()) {
      return;
    }

    Map<Integer, Double> below = new HashMap<>();
    CallTree.Flat flat = tree.flat();
    while (!left.isEmpty()) {
      int node = left.lastKey();
      double value = left.pollLastEntry().getValue();
      double children = below.getOrDefault(node, 0.0);
      double incl = exclusive ? value + children : Math.max(value, children);
      flat.add(node, UNKNOWN, (exclusive ? value : incl - children) / ranks, incl / ranks);
      if (tree.parent(node) != CallTree.TOP) {
        below.merge(tree.parent(node), incl, Double::sum);
        left.putIfAbsent(tree.parent(node), 0.0);
      }
    }

    flat.drain(
        (timer, calls, excl, incl) ->
            sink.counter(thread.rank(), thread.thread(), timer, counter, excl, incl));
  }

  /** The known values of one metric, by path. */
  private NavigableMap<Integer, Double> column(
      Map<Integer, double[]> paths, CounterAttribute metric) {
    NavigableMap<Integer, Double> known = new TreeMap<>();
    Integer column = columns.get(metric);
    if (column != null) {
      paths.forEach(
          (node, values) -> {
            if (column < values.length && !Double.isNaN(values[column])) {
              known.put(node, values[column]);
            }
          });
    }

    return known;
  }

  private double[] widened(double @Nullable [] old) {
    int length = old == null ? 0 : old.length;
    if (old != null && length == columns.size()) {
      return old;
    }

    double[] wider = old == null ? new double[columns.size()] : Arrays.copyOf(old, columns.size());
    Arrays.fill(wider, length, wider.length, UNKNOWN);
    held += wider.length - length + (old == null ? VALUES_PER_ENTRY : 0);
    return wider;
  }

  private static double combine(Kind kind, double before, double value) {
    if (kind != Kind.SINGLE) {
      return CallTree.sumOfKnown(before, value);
    }

    return Double.isNaN(before) || before == value ? value : DIFFERING;
  }
}
