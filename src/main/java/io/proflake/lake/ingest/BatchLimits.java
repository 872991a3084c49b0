package io.proflake.lake.ingest;

import java.time.Duration;

/**
 * When a batch is full. Files that are no dumps count only towards the time, since there is nothing
 * to write for them but one row each.
 *
 * @param dumps the scan tasks that hold runs
 * @param bytes the size of their files
 * @param runs the driver holds each run's facts until the commit
 * @param surveyTime how much reading a kill may cost, whatever was read
 */
record BatchLimits(int dumps, long bytes, int runs, Duration surveyTime) {
  /** What the driver needs for each run of a batch, with the copies that a commit makes. */
  private static final int HEAP_BYTES_PER_RUN = 28 << 10;

  /** A core writes 2 GiB of dumps in a minute or two. */
  static BatchLimits forCores(int cores) {
    int runs = (int) Math.min(50_000, Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_RUN);
    return new BatchLimits(4_000, (2L << 30) * cores, runs, Duration.ofMinutes(5));
  }
}
