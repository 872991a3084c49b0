package io.proflake.bench;

import java.util.Map;

/** A time counts only if the answer was right. */
final class Check {
  private Check() {}

  static void equal(String what, Object expected, Object found) {
    if (!expected.equals(found)) {
      throw new IllegalStateException(what + ": expected " + expected + ", found " + found);
    }
  }

  /** Equal but for the rounding that depends on the order of a sum. */
  static void close(String what, double expected, double found) {
    if (!(Math.abs(expected - found) <= 1e-9 * Math.abs(expected))) {
      equal(what, expected, found);
    }
  }

  static void sameSums(int timers, Map<String, Double> expected, Map<String, Double> found) {
    equal("timers in the baseline", timers, expected.size());
    equal("timers", expected.keySet(), found.keySet());
    expected.forEach((timer, sum) -> close(timer, sum, found.get(timer)));
  }
}
