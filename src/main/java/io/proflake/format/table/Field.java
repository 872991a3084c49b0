package io.proflake.format.table;

import java.util.Locale;

/** The columns that are read; they are those of {@code timers}. */
enum Field {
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

  String heading() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean isTime() {
    return compareTo(EXCL) >= 0;
  }

  boolean isMeasure() {
    return this == CALLS || isTime();
  }
}
