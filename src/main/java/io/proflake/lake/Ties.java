package io.proflake.lake;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import io.proflake.format.Dates;
import io.proflake.format.Problem;
import io.proflake.grouping.BatchIds;
import io.proflake.grouping.RunPath;
import io.proflake.lake.records.JobRows;
import io.proflake.lake.records.LakeJson;
import io.proflake.lake.records.RecordsLayout;
import io.proflake.lake.records.StoredJob;
import io.proflake.model.Table;
import io.proflake.scan.label.Tie;
import io.proflake.sql.DataFrames;
import io.proflake.sql.SqlTemplate;
import io.proflake.sql.SqlText;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Ties jobs to their allocations by {@code ties.sql}, and stores with each what it takes from its
 * own. Either may come first, and a later allocation can undo a tie, so all are worked out anew.
 */
public final class Ties {
  /** The fields of {@link Tie#figures} that are read back. */
  static final String FIGURES =
      "allocation string, state string, ending string, alone boolean, share double, elapsed double, time_limit double, nodes int, cpus int, gpus int, cpu_time double";

  private static final String TIE =
      "tie struct<allocation: string, start: bigint, alone: boolean, cluster: string, nodes: int, owner: map<string,string>, figures: string>";
  private static final StructType CLAIM =
      StructType.fromDDL(
          "job string, file string, batch_id string, folders array<string>, machine string, start bigint, wall double, modified bigint, path_date bigint, weight double, ranks int");

  /**
   * With more changed jobs than this, all are written again, so that none is listed on the driver.
   */
  private static final int MOST_LISTED = 2_000;

  private final Snapshot snapshot;
  private final Dataset<Row> ties;

  private Ties(Snapshot snapshot) {
    this.snapshot = snapshot;
    MapFunction<Row, Row> claim = Ties::claim;
    Dataset<Row> deadLogs =
        snapshot
            .kind(RecordsLayout.PROBLEMS)
            .filter("job IS NULL AND v2 IS NULL")
            .select("name")
            .distinct();
    Dataset<Row> claims =
        snapshot
            .kind(RecordsLayout.JOBS)
            .unionByName(deadLogs, true)
            .map(claim, Encoders.row(CLAIM));
    this.ties =
        DataFrames.kept(
            SqlTemplate.in("lake", "ties")
                .with("claims", DataFrames.keptOnUse(claims))
                .with("allocations", Bookkeeping.allocations(snapshot))
                .run());
  }

  /** Commits the ties that have changed, if any. Returns false if another writer came first. */
  public static boolean update(Lake lake) {
    Snapshot snapshot = lake.upgraded();
    return pending(snapshot)
        .map(change -> snapshot.replaceWhere(change.replaced(), change.rows(), "tie").isPresent())
        .orElse(true);
  }

  /** For reading only: the snapshot as {@link #update} would leave it. */
  public static Snapshot applied(Snapshot snapshot) {
    return pending(snapshot)
        .map(change -> snapshot.asIfReplaced(change.replaced(), change.rows()))
        .orElse(snapshot);
  }

  /** {@code rows} take the place of those that match {@code replaced}. */
  private record Change(String replaced, Dataset<Row> rows) {}

  private static Optional<Change> pending(Snapshot snapshot) {
    return snapshot.has(Table.ALLOCATIONS) ? new Ties(snapshot).change() : Optional.empty();
  }

  /** The messages that the lake now has for some problems, which may name a cause. */
  public static Function<Problem, String> messages(Snapshot snapshot, List<Problem> problems) {
    Map<List<Object>, String> messages = new HashMap<>();
    if (!problems.isEmpty() && snapshot.has(Table.ALLOCATIONS)) {
      Dataset<Row> explained =
          snapshot
              .kind(RecordsLayout.PROBLEMS)
              .filter(
                  col("doc")
                      .isNotNull()
                      .and(col("name").isin(problems.stream().map(Problem::path).toArray())));
      for (Row row :
          explained
              .selectExpr(ArrayUtils.add(RecordsLayout.columns(Table.PROBLEMS), "path[1] AS asked"))
              .takeAsList(MOST_LISTED)) {
        messages.put(List.of(row.getAs("file"), row.getAs("asked")), row.getAs("message"));
      }
    }

    return problem ->
        messages.getOrDefault(List.of(problem.path(), problem.message()), problem.message());
  }

  private Optional<Change> change() {
    Dataset<Row> jobs =
        snapshot
            .kind(RecordsLayout.JOBS)
            .join(ties.selectExpr("job", "to_json(tie) AS wanted"), new String[] {"job"}, "left")
            .withColumn(
                "retied", expr("NOT wanted <=> to_json(from_json(doc, '" + TIE + "').tie)"));
    List<String> retied =
        jobs.filter("retied").select("job").as(Encoders.STRING()).takeAsList(MOST_LISTED + 1);
    Dataset<Row> problems = explainedProblems();
    boolean reworded =
        DataFrames.any(problems, col("doc").eqNullSafe(col("ending")).equalTo(false));
    if (retied.isEmpty() && !reworded) {
      return Optional.empty();
    }

    String chosen = retied.size() > MOST_LISTED ? "job is not null" : SqlText.in("job", retied);
    String ofProblems = reworded ? "kind = '" + RecordsLayout.PROBLEMS + "'" : "false";
    Dataset<Row> supplied =
        SqlTemplate.in("lake", "supplied_rows")
            .with("ties", ties.filter(chosen))
            .with("metrics", snapshot.kind(Table.METRICS.sqlName()).filter(chosen))
            .with("ranks", snapshot.kind(Table.HOSTS.sqlName()).filter(chosen))
            .run();
    Dataset<Row> rows =
        JobRows.changed(jobs.filter(chosen), retie(UUID.randomUUID().toString()))
            .unionByName(supplied, true)
            .unionByName(
                problems.filter(ofProblems).withColumn("doc", col("ending")).drop("ending"));
    String replaced =
        "kind in ('jobs', 'metrics', 'hosts', 'problems') and (%s or job is not null and %s and (kind = 'jobs' or kind <> 'problems' and v7 is not null))"
            .formatted(ofProblems, chosen);
    return Optional.of(new Change(replaced, rows));
  }

  /** The stored problems, each with the bad ending of its allocation, unless its run finished. */
  private Dataset<Row> explainedProblems() {
    Dataset<Row> complete = snapshot.table(Table.JOBS).filter("status = 'complete'").select("job");
    Dataset<Row> endings =
        ties.join(complete, "job", "left_anti")
            .selectExpr("job AS ended_job", "file AS ended_file", "ending");
    return snapshot
        .kind(RecordsLayout.PROBLEMS)
        .join(
            endings,
            expr("job <=> ended_job AND if(job IS NULL, name, NULL) <=> ended_file"),
            "left")
        .drop("ended_job", "ended_file");
  }

  private static JobRows.Change retie(String revision) {
    return (job, row) -> {
      String wanted = row.getAs("wanted");
      return row.<Boolean>getAs("retied")
          ? job.tiedTo(
              wanted == null
                  ? null
                  : LakeJson.read(wanted, Tie.class).supplying(JobRows.ownParams(job, row)),
              revision)
          : job;
    };
  }

  /** What a job itself says of where and when it ran. A row with no job has only a file's name. */
  private static Row claim(Row row) {
    if (row.getAs("job") == null) {
      String file = row.getAs("name");
      return RowFactory.create(
          null,
          file,
          BatchIds.of(Map.of(), file),
          new String[0],
          null,
          null,
          null,
          null,
          seconds(RunPath.date(file)),
          null,
          null);
    }

    StoredJob job = JobRows.stored(row);
    List<String> folders = new ArrayList<>(List.of(job.story()));
    for (int slash = job.story().indexOf('/', 1);
        slash > 0;
        slash = job.story().indexOf('/', slash + 1)) {
      folders.add(job.story().substring(0, slash));
    }

    String labelled = job.labels().get("started_at");
    Long own = job.startedAt();
    Long start =
        labelled != null
            ? seconds(Dates.parse(labelled))
            : own == null ? null : Long.valueOf(own / 1_000_000);
    Integer cores = job.threads() != null ? job.threads() : job.ranks();
    Double wall = job.wallTime();
    return RowFactory.create(
        job.name(),
        null,
        BatchIds.of(JobRows.ownParams(job, row), job.source()),
        folders.toArray(String[]::new),
        job.labels().get("machine"),
        start,
        wall,
        job.modified() / 1000,
        seconds(RunPath.date(job.story())),
        wall == null || cores == null ? null : Double.valueOf(wall * cores),
        job.ranks());
  }

  private static @Nullable Long seconds(@Nullable Instant time) {
    return time == null ? null : Long.valueOf(time.getEpochSecond());
  }
}
