package io.proflake.analysis;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import io.proflake.lake.Snapshot;
import io.proflake.model.Table;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** The figures of some jobs, straight from their rows in the lake. */
final class Measures {
  /** Up to so many ranks one task is quicker than a shuffle. */
  private static final int RANKS_FOR_ONE_TASK = 1024;

  private final Snapshot snapshot;
  private final Dataset<Row> jobs;
  private final Column wanted;
  private final boolean small;
  private final Set<Table> skipped;

  private Measures(
      Snapshot snapshot, Dataset<Row> jobs, Column wanted, boolean small, Set<Table> skipped) {
    this.snapshot = snapshot;
    this.jobs = jobs;
    this.wanted = wanted;
    this.small = small;
    this.skipped = skipped;
  }

  /** Of all the snapshot's jobs, which {@code jobs} describes. */
  static Measures ofAll(Snapshot snapshot, Dataset<Row> jobs) {
    return new Measures(snapshot, jobs, lit(true), false, Set.of());
  }

  /** Of the named jobs, which {@code jobs} describes. */
  static Measures ofNamed(Snapshot snapshot, Dataset<Row> jobs, Collection<String> names) {
    return new Measures(snapshot, jobs, col("job").isin(names.toArray()), false, Set.of());
  }

  /** Of a job or two whose rows of the jobs table are at hand, which allows a smaller plan. */
  static Measures ofRows(Snapshot snapshot, List<Row> rows) {
    Dataset<Row> all = snapshot.table(Table.JOBS);
    boolean small =
        rows.stream()
            .map(row -> row.<Integer>getAs("ranks"))
            .allMatch(ranks -> ranks == null || ranks <= RANKS_FOR_ONE_TASK);
    boolean maqao = rows.stream().anyMatch(row -> "maqao".equals(row.getAs("format")));
    return new Measures(
        snapshot,
        all.sparkSession().createDataFrame(rows, all.schema()),
        col("job").isin(rows.stream().map(row -> row.getAs("job")).toArray()),
        small,
        maqao ? Set.of() : Set.of(Table.COUNTERS));
  }

  Dataset<Row> jobs() {
    return jobs;
  }

  Dataset<Row> table(Table table) {
    return gathered(rows(table));
  }

  Dataset<Row> ranksSeen() {
    return Transform.named("ranks_seen").with("timers", table(Table.TIMERS)).run();
  }

  Dataset<Row> timerStats(Dataset<Row> ranksSeen) {
    Dataset<Row> measurements =
        Transform.named("measurements")
            .with("timers", rows(Table.TIMERS))
            .with("callpaths", rows(Table.CALLPATHS))
            .with("counters", rows(Table.COUNTERS).filter(lit(!skipped.contains(Table.COUNTERS))))
            .run();
    // One shuffle then serves the grouping by rank and the one by timer.
    measurements =
        small ? measurements.coalesce(1) : measurements.repartition(col("job"), col("timer"));
    return Transform.named("timer_stats")
        .with("measurements", measurements)
        .with("jobs", jobs)
        .with("ranks_seen", ranksSeen)
        .run();
  }

  Dataset<Row> rankStats() {
    return Transform.named("rank_stats")
        .with("timers", table(Table.TIMERS))
        .with("jobs", jobs)
        .run();
  }

  /** In one partition if the jobs are small, so that nothing made from them needs a shuffle. */
  Dataset<Row> gathered(Dataset<Row> rows) {
    return small ? rows.coalesce(1) : rows;
  }

  static Dataset<Row> efficiencies(Dataset<Row> rankStats) {
    return Transform.named("efficiencies").with("rank_stats", rankStats).run();
  }

  static Dataset<Row> keyed(Dataset<Row> timerStats) {
    return Transform.named("timer_keys").with("timer_stats", timerStats).run();
  }

  static Dataset<Row> paths(
      Dataset<Row> callpaths, Dataset<Row> ranksSeen, Dataset<Row> timerStats, int limit) {
    return Transform.named("paths")
        .with("callpaths", callpaths)
        .with("ranks_seen", ranksSeen)
        .with("timer_stats", timerStats)
        .value("limit", limit)
        .run();
  }

  private Dataset<Row> rows(Table table) {
    return snapshot.table(table).filter(wanted);
  }
}
