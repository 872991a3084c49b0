package io.proflake.format.scan;

import io.proflake.format.Problem;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What reading one unit gave, apart from its rows. */
public final class Outcome implements Serializable {
  private static final long serialVersionUID = 1;

  final List<Found> jobs = new ArrayList<>();
  final List<Problem> problems = new ArrayList<>();
  int passedOver;
  boolean failed;

  /** If only part of a dump was read: its share of the run, which is the first of the jobs. */
  @Nullable Draft share;

  Outcome() {}

  public List<Found> jobs() {
    return jobs;
  }

  /** Those that belong to no job. */
  public List<Problem> problems() {
    return problems;
  }

  /** How many files were no dumps. */
  public int passedOver() {
    return passedOver;
  }

  /** Whether the storage failed, so that nothing is known about the unit. */
  public boolean failed() {
    return failed;
  }

  /** Whether this job is only a share of its run. */
  public boolean isShare(Found job) {
    return share != null && share.number == job.run();
  }
}
