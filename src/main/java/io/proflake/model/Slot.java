package io.proflake.model;

/**
 * A field of the one record layout that all measurements share, in memory and in the lake. Sharing
 * slots keeps the lake's table narrow: Parquet pays for every NULL column of every row.
 */
public enum Slot {
  JOB,
  RANK,
  THREAD,
  NAME,
  LABEL,
  PATH,
  V1,
  V2,
  V3,
  V4,
  V5,
  V6,
  V7
}
