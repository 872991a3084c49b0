package io.proflake.model;

/**
 * A timer's statistics over ranks, in seconds: means per rank, then the extremes. What the dump
 * does not give is {@link Sink#UNKNOWN}.
 */
public record Summary(
    double calls,
    double excl,
    double incl,
    double exclMin,
    double exclMax,
    double inclMin,
    double inclMax) {
  /** Means with no extremes. */
  public static Summary means(double calls, double excl, double incl) {
    return new Summary(calls, excl, incl, Sink.UNKNOWN, Sink.UNKNOWN, Sink.UNKNOWN, Sink.UNKNOWN);
  }
}
