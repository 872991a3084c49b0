package io.proflake.format.pprof;

/** A line of a table. */
sealed interface Row {
  /** Whether its numbers agree with each other, as far as they were printed. */
  boolean consistent();

  /** Values are microseconds or counts. */
  record Timer(String name, double excl, double incl, double calls, double perCall) implements Row {
    /** Times are cut to whole milliseconds, and those below one have three digits. */
    static final double RESOLUTION = 1000;

    @Override
    public boolean consistent() {
      return calls >= 0
          && Math.abs(incl - perCall * calls) <= RESOLUTION + calls + Math.abs(incl) / 100;
    }

    /** The least that the inclusive value can have been. Its value per call has the most digits. */
    double least() {
      return perCall * calls - slack();
    }

    double most() {
      return perCall * calls + slack();
    }

    // Calls have six digits.
    private double slack() {
      boolean exact = calls == Math.rint(calls) && calls < 1e6;
      return 0.51 * calls + (exact ? 0 : 1e-5 * perCall * calls);
    }
  }

  record Event(String name, double samples, double max, double min, double mean, double stddev)
      implements Row {
    @Override
    public boolean consistent() {
      return samples >= 0
          && samples == Math.rint(samples)
          && !(min > mean || mean > max || stddev < 0);
    }
  }
}
