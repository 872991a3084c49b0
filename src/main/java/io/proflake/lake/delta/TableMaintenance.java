package io.proflake.lake.delta;

import io.proflake.lake.log.TableState;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;

/** Compacts and vacuums one table, when its log shows that there is something to gain. */
record TableMaintenance(DeltaSession session, LakeLocation location, String table) {
  private static final int COMMITS_PER_COMPACTION = 10;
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
        execute("optimize");
        return true;
      }
    }

    return false;
  }

  /** A vacuum takes several Spark jobs and two commits, even if it finds nothing to delete. */
  static boolean mayHoldExpiredFiles(TableState state) {
    Duration retention = state.replay().hasProperty(RETENTION) ? Duration.ZERO : DEFAULT_RETENTION;
    return state.hasFileUnusedSince(Instant.now().minus(retention));
  }

  void vacuum() {
    execute("vacuum");
  }

  private void execute(String command) {
    try {
      session.privately(spark -> spark.sql(command + " " + location.sqlName(table)));
    } catch (Exception e) { // Spark throws checked exceptions without declaring them
      // After a conflict the table is whole, and the next night compacts it.
      if (!WriteFailures.isConflict(e)) {
        throw WriteFailures.writing(location.location(), e);
      }
    }
  }
}
