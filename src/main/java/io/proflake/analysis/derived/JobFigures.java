package io.proflake.analysis.derived;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import io.proflake.history.TimerKey;
import io.proflake.lake.Snapshot;
import io.proflake.model.RunTime;
import io.proflake.model.Table;
import io.proflake.sql.SqlTemplate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Computes the statistics of a set of jobs directly from their rows in the lake. */
public final class JobFigures {
  /** For up to this many ranks, a single Spark task is faster than a shuffle. */
  private static final int RANKS_FOR_ONE_TASK = 1024;

  private final Snapshot snapshot;
  private final Dataset<Row> jobs;
  private final Column wanted;
  private final boolean small;

  /** The distinct traits of the jobs. A table that none of these traits needs is not read. */
  private final Set<Map<String, String>> traits;

  private JobFigures(
      Snapshot snapshot, Dataset<Row> jobs, Column wanted, boolean small, List<Row> withTraits) {
    this.snapshot = snapshot;
    this.jobs = jobs;
    this.wanted = wanted;
    this.small = small;
    this.traits =
        withTraits.stream().map(row -> RunProfiles.map(row, "traits")).collect(Collectors.toSet());
  }

  /** For all the snapshot's jobs; {@code jobs} has a row for each. */
  static JobFigures ofAll(Snapshot snapshot, Dataset<Row> jobs) {
    List<Row> traits =
        jobs.selectExpr("sort_array(map_entries(traits)) AS entries")
            .coalesce(1)
            .distinct()
            .selectExpr("map_from_entries(entries) AS traits")
            .collectAsList();
    return new JobFigures(snapshot, jobs, lit(true), false, traits);
  }

  /**
   * For the jobs in {@code jobs}. {@code rows} holds their columns job, traits and ranks, already
   * collected on the driver.
   */
  static JobFigures of(Snapshot snapshot, Dataset<Row> jobs, List<Row> rows) {
    long ranks =
        rows.stream()
            .map(row -> row.<Integer>getAs("ranks"))
            .mapToLong(count -> count == null ? 1 : count)
            .sum();
    Column wanted = col("job").isin(rows.stream().map(row -> row.getAs("job")).toArray());
    return new JobFigures(snapshot, jobs, wanted, ranks <= RANKS_FOR_ONE_TASK, rows);
  }

  /** For one or two jobs, given as rows of the jobs table. */
  public static JobFigures ofRows(Snapshot snapshot, List<Row> rows) {
    Dataset<Row> all = snapshot.jobsWithTraits();
    return of(snapshot, all.sparkSession().createDataFrame(rows, all.schema()), rows);
  }

  public Dataset<Row> jobs() {
    return jobs;
  }

  public Dataset<Row> table(Table table) {
    return own(snapshot.table(table));
  }

  public Dataset<Row> ranksSeen() {
    return SqlTemplate.named("ranks_seen").with("timers", table(Table.TIMERS)).run();
  }

  /** The rows that timer_stats is made from: each thread's timers, and its samples. */
  public Dataset<Row> measurements() {
    return SqlTemplate.named("measurements")
        .with("timers", rows(Table.TIMERS))
        .with("callpaths", rowsStartingWith(Table.CALLPATHS, "timer", "sample_prefix"))
        .with("counters", rowsStartingWith(Table.COUNTERS, "counter", "share_counter"))
        .with("job_traits", withTraits(jobs))
        .run();
  }

  public Dataset<Row> timerStats(Dataset<Row> ranksSeen) {
    // One shuffle then serves the grouping by rank and the one by timer.
    Dataset<Row> measurements =
        small ? measurements().coalesce(1) : measurements().repartition(col("job"), col("timer"));
    return SqlTemplate.named("timer_stats")
        .with("measurements", measurements)
        .with("job_traits", withTraits(jobs))
        .with("ranks_seen", ranksSeen)
        .with("timer_ranks", table(Table.TIMER_RANKS))
        .with("callpaths", table(Table.CALLPATHS))
        .text("whole_run", RunTime.WHOLE_RUN)
        .text("overlapping", RunTime.OVERLAPPING)
        .run();
  }

  public Dataset<Row> rankStats() {
    return SqlTemplate.named("rank_stats")
        .with("timers", table(Table.TIMERS))
        .with("job_traits", withTraits(jobs))
        .run();
  }

  /** These jobs' rows. If the jobs are small, in one partition, so that no shuffle is needed. */
  public Dataset<Row> own(Dataset<Row> rows) {
    return small ? rows.filter(wanted).coalesce(1) : rows.filter(wanted);
  }

  public static Dataset<Row> efficiencies(Dataset<Row> rankStats) {
    return SqlTemplate.named("efficiencies").with("rank_stats", rankStats).run();
  }

  /** timer_stats with each timer's saving and culprit rank. Takes efficiencies or job_stats. */
  public static Dataset<Row> balanced(Dataset<Row> timerStats, Dataset<Row> efficiencies) {
    return SqlTemplate.named("balance")
        .with("timer_stats", timerStats)
        .with("efficiencies", efficiencies)
        .run();
  }

  public static Dataset<Row> keyed(Dataset<Row> timerStats) {
    return SqlTemplate.named("timer_keys")
        .with("timer_stats", timerStats)
        .text("numbers", TimerKey.NUMBERS)
        .run();
  }

  /**
   * The heaviest nodes of each job's call tree. {@code jobs} must include each job's ranks, its
   * traits and the number of ranks that have data.
   */
  public static Dataset<Row> paths(
      Dataset<Row> callpaths, Dataset<Row> jobs, Dataset<Row> timerStats, int limit) {
    Dataset<Row> means =
        SqlTemplate.named("path_means")
            .with("callpaths", callpaths)
            .with(
                "jobs",
                withTraits(jobs).select("job", "ranks", "seen", "sample_prefix", "sample_context"))
            .run();
    return SqlTemplate.named("paths")
        .with("nodes", HeaviestPaths.of(means, limit))
        .with("timer_stats", timerStats)
        .run();
  }

  private static Dataset<Row> withTraits(Dataset<Row> jobs) {
    return SqlTemplate.named("job_traits").with("jobs", jobs).run();
  }

  /** The rows whose column starts with the value that any of the jobs has for a trait. */
  private Dataset<Row> rowsStartingWith(Table table, String column, String trait) {
    Dataset<Row> rows = rows(table);
    return traits.stream()
        .map(each -> each.get(trait))
        .filter(Objects::nonNull)
        .distinct()
        .map(value -> col(column).startsWith(value))
        .reduce(Column::or)
        .map(rows::filter)
        .orElseGet(() -> rows.sparkSession().createDataFrame(List.<Row>of(), rows.schema()));
  }

  private Dataset<Row> rows(Table table) {
    return snapshot.table(table).filter(wanted);
  }
}
