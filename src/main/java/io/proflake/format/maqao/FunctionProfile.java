package io.proflake.format.maqao;

import io.proflake.model.Sink;
import io.proflake.model.Summary;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One run's functions and loops. Rows of one name are added up, whatever their module. */
final class FunctionProfile {
  /**
   * A function's row.
   *
   * @param seconds its share of the samples times the profiled time, loops included
   */
  record Function(
      double seconds, double coverage, double threads, double maxSeconds, double gflops) {
    Function plus(Function other) {
      Function larger = other.seconds > seconds ? other : this;
      return new Function(
          seconds + other.seconds,
          coverage + other.coverage,
          larger.threads,
          larger.maxSeconds,
          larger.gflops);
    }
  }

  /** A function or a loop, with the loops inside it. */
  static final class Node {
    private final Map<String, Node> loops = new LinkedHashMap<>();
    private double ownSeconds;

    /** Adds a loop's time, less that of its inner loops. */
    Node loop(String name, double seconds) {
      Node loop = loops.computeIfAbsent(name, unused -> new Node());
      loop.ownSeconds += seconds;
      return loop;
    }

    /** Writes the loops below this node, and returns their time. */
    private double writeLoops(Sink sink, List<String> path) {
      double total = 0;
      for (Map.Entry<String, Node> entry : loops.entrySet()) {
        Node loop = entry.getValue();
        List<String> below = new ArrayList<>(path);
        below.add(entry.getKey());
        double incl = loop.ownSeconds + loop.writeLoops(sink, below);
        sink.callpath(below, Summary.means(Sink.UNKNOWN, loop.ownSeconds, incl));
        total += incl;
      }

      return total;
    }
  }

  private final Map<String, Function> functions = new LinkedHashMap<>();
  private final Map<String, Node> nodes = new LinkedHashMap<>();
  private int mostThreads = Sink.NONE;

  Node function(String name, Function row) {
    functions.merge(name, row, Function::plus);
    mostThreads = Math.max(mostThreads, (int) row.threads);
    return node(name);
  }

  /**
   * The node under which a function's loops go. It exists even if the function itself has no row.
   */
  Node node(String function) {
    return nodes.computeIfAbsent(function, unused -> new Node());
  }

  boolean isEmpty() {
    return functions.isEmpty();
  }

  /** The percentage of the samples that the functions account for. */
  double coverage() {
    return functions.values().stream().mapToDouble(Function::coverage).sum();
  }

  /** The most threads that any one function ran on. */
  int mostThreads() {
    return mostThreads;
  }

  void write(Sink sink) {
    nodes.forEach(
        (name, node) -> {
          double loops = node.writeLoops(sink, List.of(name));
          Function row = functions.get(name);
          if (row != null) {
            // Samples are not unwound, so the time in callees is unknown. The printed maximum is
            // over threads and often below this time, so it is a counter and not excl_max.
            sink.timer(name, Summary.means(Sink.UNKNOWN, row.seconds, Sink.UNKNOWN));
            double outside = Math.max(0, row.seconds - loops);
            sink.callpath(List.of(name), Summary.means(Sink.UNKNOWN, outside, row.seconds));
            counter(sink, name, "coverage_pct", row.coverage);
            counter(sink, name, "threads", row.threads);
            counter(sink, name, "max_thread_time", row.maxSeconds);
            counter(sink, name, "GFLOPS", row.gflops);
          }
        });
  }

  private static void counter(Sink sink, String function, String counter, double value) {
    if (!Double.isNaN(value)) {
      sink.counter(Sink.NONE, Sink.NONE, function, counter, value, Sink.UNKNOWN);
    }
  }
}
