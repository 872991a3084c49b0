package io.proflake.cli.print;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * How a real number is shown to a person. It avoids {@code String.format}, whose locale data takes
 * longer to load than {@code peek} takes to read a small dump.
 */
public enum NumberStyle {
  /** A number of unknown meaning, as from a user's query. */
  PLAIN,
  /** A count, a ratio or an amount, which may be rounded further. */
  AMOUNT,
  SECONDS,
  /** A lower bound on the size of a change, in seconds. It is printed as "at least ...". */
  BOUND,
  FRACTION,
  PERCENT;

  /** The unit of a column of proflake's own answers. */
  public static NumberStyle of(String column) {
    return switch (column) {
      case "time",
          "time_min",
          "time_max",
          "excl_min",
          "excl_max",
          "excl",
          "incl",
          "wall_time",
          "mpi_time",
          "compute_time",
          "saving",
          "mean",
          "median",
          "stddev",
          "min",
          "max",
          "before",
          "after",
          "now",
          "delta" ->
          SECONDS;
      case "bound" -> BOUND;
      case "share",
          "part",
          "excess",
          "efficiency",
          "serial_fraction",
          "load_balance",
          "communication_efficiency",
          "parallel_efficiency" ->
          FRACTION;
      case "imbalance", "potential_speedup", "error" -> PERCENT;
      default -> AMOUNT;
    };
  }

  public String show(double value) {
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }

    return switch (this) {
      case PLAIN -> shortest(value, 6);
      case AMOUNT -> grouped(shortest(value, 3));
      case SECONDS -> seconds(value);
      case BOUND -> "at least " + (value > 0 ? "+" : "") + seconds(value);
      case FRACTION -> PERCENT.show(100 * value);
      case PERCENT ->
          BigDecimal.valueOf(value).setScale(1, RoundingMode.HALF_UP).toPlainString() + "%";
    };
  }

  /** Whether a column of these lines up at the decimal point; the others end in a unit. */
  boolean alignsAtPoint() {
    return this == PLAIN || this == AMOUNT;
  }

  private static String seconds(double value) {
    double size = Math.abs(value);
    if (size == 0) {
      return "0 s ";
    } else if (size >= 0.9995) {
      return grouped(rounded(value, size >= 9.9995 ? 4 : 3).toPlainString()) + " s ";
    } else if (size >= 0.9995e-3) {
      return rounded(value * 1e3, 3).toPlainString() + " ms";
    }

    return size >= 0.9995e-6
        ? rounded(value * 1e6, 3).toPlainString() + " us"
        : shortest(value * 1e9, 3) + " ns";
  }

  private static String shortest(double value, int digits) {
    double size = Math.abs(value);
    if (size != 0 && (size < 1e-6 || size >= 1e15)) {
      return BigDecimal.valueOf(value)
          .round(new MathContext(digits))
          .stripTrailingZeros()
          .toString();
    }

    return rounded(value, digits).stripTrailingZeros().toPlainString();
  }

  /** Rounds to so many digits, but never before the decimal point. */
  private static BigDecimal rounded(double value, int digits) {
    BigDecimal exact = BigDecimal.valueOf(value);
    BigDecimal near = exact.round(new MathContext(digits));
    int decimals = digits - (near.precision() - near.scale());
    return exact.setScale(Math.max(0, decimals), RoundingMode.HALF_UP);
  }

  /** Puts commas between the thousands. */
  static String grouped(String number) {
    StringBuilder text = new StringBuilder(number);
    int first = number.startsWith("-") ? 1 : 0;
    for (int at = point(number) - 3; at > first; at -= 3) {
      text.insert(at, ',');
    }

    return text.toString();
  }

  /** Where a number's whole part ends. */
  static int point(String number) {
    int end = 0;
    while (end < number.length() && "0123456789,-".indexOf(number.charAt(end)) >= 0) {
      end++;
    }

    return end;
  }
}
