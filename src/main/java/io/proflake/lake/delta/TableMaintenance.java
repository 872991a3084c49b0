package io.proflake.lake.delta;

import io.proflake.lake.log.TableState;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Iterator;
import org.apache.spark.sql.catalyst.util.IntervalUtils;
import org.apache.spark.unsafe.types.CalendarInterval;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Compacts and vacuums one table, when its log shows that there is something to gain. */
record TableMaintenance(DeltaSession session, LakeLocation location, String table) {
  private static final int COMMITS_PER_COMPACTION = 10;
  private static final int COMMITS_PER_CHECKPOINT = 20;
  private static final Duration DEFAULT_RETENTION = Duration.ofDays(7);
  private static final String RETENTION = "delta.deletedFileRetentionDuration";

  /** Returns whether there were enough commits since the last compaction. */
  boolean compact() {
    int writes = 0;
    for (Iterator<DeltaCommit> history = location.history(table); history.hasNext(); ) {
      DeltaCommit commit = history.next();
      if (commit.operation().equals("OPTIMIZE")) {
        break;
      } else if (commit.changesContent() && ++writes == COMMITS_PER_COMPACTION) {
        execute("optimize %s");
        return true;
      }
    }

    return false;
  }

  /** A vacuum takes several Spark jobs and two commits, even if it finds nothing to delete. */
  static boolean mayHoldExpiredFiles(TableState state) {
    return state.hasFileUnusedSince(Instant.now().minus(retention(state)));
  }

  static Duration retention(@Nullable TableState state) {
    String stated =
        state == null
            ? ""
            : state.replay().metadata().path("configuration").path(RETENTION).asText("");
    if (stated.isEmpty()) {
      return DEFAULT_RETENTION;
    }

    CalendarInterval interval = IntervalUtils.stringToInterval(UTF8String.fromString(stated));
    return Duration.ofDays(interval.days).plus(interval.microseconds, ChronoUnit.MICROS);
  }

  /** Delta has no command for it, but with this property it writes one after its every commit. */
  void checkpoint(TableState state) {
    Long last = state.log().checkpoints().floorKey(Long.MAX_VALUE);
    if (state.damage().isEmpty()
        && state.replay().version() - (last == null ? 0 : last) >= COMMITS_PER_CHECKPOINT) {
      execute("alter table %s set tblproperties ('delta.checkpointInterval' = '1')");
    }
  }

  void vacuum() {
    execute("vacuum %s");
  }

  private void execute(String command) {
    try {
      session.privately(
          spark -> {
            location.tableFolder(table).ifPresent(known -> LogStoreSetting.applyTo(spark, known));
            return spark.sql(command.formatted(location.sqlName(table)));
          });
    } catch (Exception e) { // Spark throws checked exceptions without declaring them
      // After a conflict the table is whole, and the next night compacts it.
      if (!WriteFailures.isConflict(e)) {
        throw WriteFailures.writing(location.location(), e);
      }
    }
  }
}
