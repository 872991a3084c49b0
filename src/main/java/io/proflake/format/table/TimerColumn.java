package io.proflake.format.table;

import java.util.Locale;

/** The columns of {@code timers} that a table may have. {@link RunColumns} has the others. */
enum TimerColumn {
  JOB,
  RANK,
  THREAD,
  TIMER,
  CALLS,
  EXCL,
  INCL,
  EXCL_MIN,
  EXCL_MAX,
  INCL_MIN,
  INCL_MAX;

  private final String heading = name().toLowerCase(Locale.ROOT);

  String heading() {
    return heading;
  }

  boolean isTime() {
    return compareTo(EXCL) >= 0;
  }

  boolean isMeasure() {
    return this == CALLS || isTime();
  }
}
