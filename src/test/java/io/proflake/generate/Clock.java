package io.proflake.generate;

import io.proflake.generate.MadeRun.Node;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Draws a run's times in microseconds, one rank at a time, so that any number of ranks fits. */
final class Clock {
  private final MadeRun run;
  private final int[] timerOfNode;
  private final int timers;
  private final long slowest;

  Clock(MadeRun run) {
    this.run = run;
    this.timerOfNode = run.timerOfNode();
    this.timers = run.timers().size();
    this.slowest =
        run.waiting < 0
            ? 0
            : IntStream.range(0, run.ranks)
                .mapToLong(rank -> Arrays.stream(busy(rank)).sum())
                .max()
                .orElse(0);
  }

  /** By node. */
  long[] exclusive(int rank) {
    long[] times = busy(rank);
    if (run.waiting >= 0) {
      times[run.waiting] += slowest - Arrays.stream(times).sum();
    }

    return times;
  }

  /** By node. */
  long[] inclusive(long[] exclusive) {
    long[] times = exclusive.clone();
    for (int node = times.length - 1; node > 0; node--) {
      times[run.nodes.get(node).parent()] += times[node];
    }

    return times;
  }

  /** By node. */
  long[] calls() {
    return run.nodes.stream().mapToLong(Node::calls).toArray();
  }

  /** Adds up the nodes of each timer, in the order of {@link MadeRun#timers}. */
  long[] flat(long[] byNode) {
    long[] sums = new long[timers];
    for (int node = 0; node < byNode.length; node++) {
      sums[timerOfNode[node]] += byNode[node];
    }

    return sums;
  }

  private long[] busy(int rank) {
    double host =
        run.slowHosts.isEmpty() ? 1 : run.slowHosts.getOrDefault(run.hosts.apply(rank), 1.0);
    double position = run.ranks == 1 ? 0 : 2.0 * rank / (run.ranks - 1) - 1;
    long[] times = new long[run.nodes.size()];
    for (int at = 0; at < times.length; at++) {
      Node node = run.nodes.get(at);
      long name = node.name().hashCode();
      // Most noise is the machine's that night; the rest is each timer's and each rank's own.
      double noise = 0.9 * normal(-1, 0) + 0.7 * normal(-2, name) + 0.3 * normal(rank, name);
      double seconds =
          node.seconds()
              * (1 + run.noise * noise)
              * (1 + node.imbalance() * position)
              * (node.computes() ? host : 1);
      times[at] = Math.max(0, Math.round(seconds * 1e6));
    }

    return times;
  }

  // A function of its keys, not a stream of draws: adding a timer leaves the others' noise alone.
  private double normal(long first, long second) {
    long state = mix(mix(mix(run.seed) + first) + second);
    double sum = 0;
    for (int round = 0; round < 3; round++) {
      state = mix(state);
      for (int shift = 0; shift < Long.SIZE; shift += 16) {
        sum += (double) ((state >>> shift) & 0xffff) / 0xffff;
      }
    }

    // Twelve uniform draws have mean 6 and variance 1.
    return sum - 6;
  }

  /** The SplitMix64 step. */
  static long mix(long value) {
    long z = value + 0x9e3779b97f4a7c15L;
    z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
    z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
    return z ^ (z >>> 31);
  }
}
