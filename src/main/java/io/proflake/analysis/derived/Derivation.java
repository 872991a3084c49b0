package io.proflake.analysis.derived;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.not;

import io.proflake.history.RunProfile;
import io.proflake.lake.Bookkeeping;
import io.proflake.lake.Snapshot;
import io.proflake.lake.delta.Replaced;
import io.proflake.model.Table;
import io.proflake.sql.DataFrames;
import io.proflake.sql.QueryPlanning;
import io.proflake.sql.SqlTemplate;
import io.proflake.sql.SqlText;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.tuple.Pair;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/**
 * An update that brings the derived table in line with a snapshot. {@code rows} take the place of
 * the {@code replaced} ones.
 *
 * @param outdated the jobs that differ from the stored ones; empty if all rows are replaced
 */
public record Derivation(Dataset<Row> rows, Replaced replaced, List<Outdated> outdated) {
  public static final String TIMER_STATS = "timer_stats";
  public static final String JOB_STATS = "job_stats";
  public static final String HOST_STATS = "host_stats";
  public static final String CHANGES = "changes";
  public static final String METRIC_CHANGES = "metric_changes";
  public static final String SERIES = "series";

  private static final String STUDY_JOBS = "study_jobs";
  private static final String FAILED_ALLOCATIONS = "failed_allocations";

  /** The columns of those two kinds, which the table has even while it has no such rows. */
  private static final StructType OF_LAKE =
      StructType.fromDDL(
          "kind string, job string, in_study struct<scale double, efficiency double, efficient_efficiency double,"
              + " whole struct<rank int, study string, kind string, scales int, runs bigint, min_scale double,"
              + " max_scale double, speedup double, efficiency double, efficient_scale double>>,"
              + " failure struct<allocation string, name string, ending string, elapsed double, work_dir string, core_hours double>");

  /** At most this many host names are stored for a job. They are used to find slow hosts. */
  private static final int MOST_HOSTS = 256;

  /**
   * The outdated jobs are collected on the driver. With more than this many, it is safer to rebuild
   * the whole table.
   */
  private static final int MOST_OUTDATED = 50_000;

  private static final int MOST_REPLACED = 2_000;

  /**
   * A job that is new, gone or different.
   *
   * @param present whether the snapshot has it
   * @param stored whether the derived table has it
   * @param remeasured false if only its labels or its acceptance differ
   */
  record Outdated(String job, boolean present, boolean stored, boolean remeasured) {
    static Outdated of(Row row) {
      return new Outdated(
          row.getAs("job"),
          row.<Boolean>getAs("present"),
          row.<Boolean>getAs("stored"),
          row.<Boolean>getAs("remeasured"));
    }
  }

  /** Of the earlier table, which any release may have written, only incidents' names are kept. */
  static Derivation afresh(Snapshot snapshot, double minChange, Optional<Dataset<Row>> earlier) {
    PerJob all =
        PerJob.of(
            snapshot,
            JobFigures.ofAll(snapshot, labels(snapshot.jobsWithTraits(), placements(snapshot))));
    return new Derivation(
        all.and(ChangeRows.in(all.jobStats, minChange), earlier)
            .unionByName(ofLake(snapshot, all.jobStats), true),
        Replaced.ALL,
        List.of());
  }

  /**
   * Derives only the jobs that differ from {@code stored}, and the histories that they are or were
   * in; every history if {@code allHistories}.
   */
  static Derivation updating(
      Dataset<Row> stored, Snapshot snapshot, double minChange, boolean allHistories) {
    Dataset<Row> storedJobs = kind(stored, JOB_STATS);
    Dataset<Row> outdated =
        DataFrames.kept(
            SqlTemplate.named("outdated")
                .with("placements", placements(snapshot))
                .withNamedColumns("job_stats", storedJobs)
                .run());
    List<Row> listed =
        outdated
            .select("job", "history", "present", "stored", "stored_history", "remeasured")
            .coalesce(1)
            .takeAsList(MOST_OUTDATED + 1);
    List<String> replaced =
        flagged(listed, "stored").stream().map(job -> job.<String>getAs("job")).toList();
    if (listed.size() > MOST_OUTDATED || replaced.size() > MOST_REPLACED) {
      return afresh(snapshot, minChange, Optional.of(stored));
    }
    Object[] present = flagged(listed, "present").stream().map(job -> job.getAs("job")).toArray();
    Dataset<Row> labels =
        labels(snapshot.jobsWithTraits().filter(col("job").isin(present)), outdated);
    PerJob added =
        PerJob.of(
            snapshot,
            JobFigures.of(
                snapshot, labels, labels.select("job", "traits", "ranks").collectAsList()));
    Column touched = allHistories ? lit(true) : col("history").isin(histories(listed));
    Dataset<Row> allRuns =
        storedJobs
            .filter(not(col("job").isin(replaced.toArray())))
            .unionByName(added.jobStats, true);
    Dataset<Row> runs = allRuns.filter(touched);
    // There are few changes, so all are rewritten. An update that only adds jobs then replaces
    // whole partitions, and need not search the stored files for matching rows.
    List<String> rewritten =
        List.of(CHANGES, METRIC_CHANGES, SERIES, STUDY_JOBS, FAILED_ALLOCATIONS);
    String predicate = SqlText.in("kind", List.of(CHANGES, METRIC_CHANGES, SERIES));
    Dataset<Row> changes =
        ChangeRows.in(runs, minChange)
            .unionByName(FindingRow.fromStored(stored.filter(predicate).filter(not(touched))));
    return new Derivation(
        added.and(changes, Optional.of(stored)).unionByName(ofLake(snapshot, allRuns), true),
        new Replaced(false, rewritten, replaced),
        listed.stream().map(Outdated::of).toList());
  }

  /**
   * The rows that any job or allocation can change: the scaling studies, and the failed
   * allocations.
   */
  private static Dataset<Row> ofLake(Snapshot snapshot, Dataset<Row> jobStats) {
    Dataset<Row> none = jobStats.sparkSession().createDataFrame(List.<Row>of(), OF_LAKE);
    Dataset<Row> rows =
        StudyRows.ofLake(jobStats)
            .map(jobs -> none.unionByName(jobs.withColumn("kind", lit(STUDY_JOBS)), true))
            .orElse(none);
    if (!snapshot.has(Table.ALLOCATIONS)) {
      return rows;
    }

    Dataset<Row> failed =
        SqlTemplate.named(FAILED_ALLOCATIONS)
            .with("allocations", Bookkeeping.allocations(snapshot))
            .withNamedColumns("job_stats", jobStats)
            .run();
    return rows.unionByName(failed.withColumn("kind", lit(FAILED_ALLOCATIONS)), true);
  }

  public static Dataset<Row> kind(Dataset<Row> derived, String kind) {
    return derived.filter(col("kind").equalTo(kind));
  }

  /** The changes of time and of metrics, unconfirmed ones included. */
  public static Dataset<Row> allChanges(Dataset<Row> derived) {
    return derived.filter(col("kind").isin(CHANGES, METRIC_CHANGES));
  }

  boolean isWhole() {
    return replaced.all();
  }

  private static Dataset<Row> placements(Snapshot snapshot) {
    return SqlTemplate.named("placements")
        .with("jobs", snapshot.jobsWithRevisions())
        .with("accepted", Bookkeeping.acceptances(snapshot))
        .run();
  }

  private static Dataset<Row> labels(Dataset<Row> jobs, Dataset<Row> placements) {
    return DataFrames.keptOnUse(
        SqlTemplate.named("labels").with("jobs", jobs).with("placements", placements).run());
  }

  private static List<Row> flagged(List<Row> outdated, String flag) {
    return outdated.stream().filter(job -> job.<Boolean>getAs(flag)).toList();
  }

  private static Object[] histories(List<Row> outdated) {
    return outdated.stream()
        .flatMap(job -> Stream.of(job.getAs("history"), job.getAs("stored_history")))
        .filter(Objects::nonNull)
        .distinct()
        .toArray();
  }

  /** The rows that depend on one job alone. */
  private record PerJob(Dataset<Row> timerStats, Dataset<Row> jobStats, Dataset<Row> hostStats) {
    static PerJob of(Snapshot snapshot, JobFigures figures) {
      Dataset<Row> readings = figures.own(Bookkeeping.readings(snapshot));
      Pair<Dataset<Row>, Dataset<Row>> both =
          QueryPlanning.both(
              () -> DataFrames.kept(figures.timerStats(figures.ranksSeen())),
              () -> DataFrames.kept(figures.rankStats()));
      Dataset<Row> timerStats = both.getLeft();
      Dataset<Row> ranks = both.getRight();
      Pair<Dataset<Row>, Dataset<Row>> sums =
          QueryPlanning.both(
              () -> jobStats(figures, readings, timerStats, ranks),
              () -> hostStats(figures, ranks));
      return new PerJob(timerStats, sums.getLeft(), sums.getRight());
    }

    private static Dataset<Row> jobStats(
        JobFigures figures, Dataset<Row> readings, Dataset<Row> timerStats, Dataset<Row> ranks) {
      return DataFrames.kept(
          SqlTemplate.named("job_stats")
              .with(
                  "labels",
                  SqlTemplate.named("judged_facts")
                      .with("jobs", figures.jobs())
                      .with("readings", readings)
                      .with("metrics", figures.table(Table.METRICS))
                      .run())
              .with("timer_keys", JobFigures.keyed(timerStats))
              .with("efficiencies", JobFigures.efficiencies(ranks))
              .with("callpaths", figures.table(Table.CALLPATHS))
              .with("hosts", figures.table(Table.HOSTS))
              .value("most_hosts", MOST_HOSTS)
              .value("profile_size", RunProfile.PROFILE_SIZE)
              .run());
    }

    private static Dataset<Row> hostStats(JobFigures figures, Dataset<Row> ranks) {
      return SqlTemplate.named("host_stats")
          .with("rank_stats", ranks)
          .with("hosts", figures.table(Table.HOSTS))
          .run();
    }

    Dataset<Row> and(Dataset<Row> changes, Optional<Dataset<Row>> earlier) {
      return timerStats
          .withColumn("kind", lit(TIMER_STATS))
          .unionByName(jobStats.withColumn("kind", lit(JOB_STATS)), true)
          .unionByName(hostStats.withColumn("kind", lit(HOST_STATS)), true)
          .unionByName(AcrossSeries.complete(changes, earlier), true);
    }
  }
}
