package io.proflake.analysis.question;

import static io.proflake.sql.DataFrames.any;
import static io.proflake.sql.DataFrames.fetched;
import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.when;

import io.proflake.analysis.derived.DerivedStore;
import io.proflake.analysis.derived.JobFigures;
import io.proflake.analysis.derived.RunProfiles;
import io.proflake.lake.Snapshot;
import io.proflake.model.Table;
import io.proflake.sql.SqlTemplate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** The questions about one job or two. Each job is its row of the jobs table. */
public final class JobAnalyses {
  private static final String[] FLAGS = {
    "inclusive", "sampled", "lumped", "ranks_counted", "lacks_ranks", "run_time", "by_inclusive"
  };

  private static final int MOST_CHECKED = 20_000;

  /** The columns of timer_stats that top.sql and diff.sql read. */
  private static final String COMPARED =
      "job timer calls incl time time_min time_max time_share run_time slowest_rank ranks_counted lacks_ranks inclusive sampled lumped"
          + " incl_min incl_max active_ranks to_active measure total_name";

  private JobAnalyses() {}

  public static AnalysisResult top(Snapshot snapshot, DerivedStore derived, Row job) {
    Dataset<Row> top =
        fetched(
            SqlTemplate.named("top")
                .with("timer_stats", timerStats(snapshot, derived, List.of(job)))
                .run());
    List<String> notes = Notes.on(job, top);
    Map<String, String> traits = RunProfiles.map(job, "traits");
    if (any(top, col("lumped"))) {
      String advice = traits.getOrDefault("catch_all_advice", "");
      notes.add(
          traits.get("catch_all_timer")
              + " is the profiler's sum of its smallest timers"
              + (advice.isEmpty() ? "." : "; " + advice + "."));
    }

    notes.addAll(Notes.onTotal(top));
    return AnalysisResult.of("timers", top.drop(FLAGS).drop("total_name"), notes);
  }

  public static AnalysisResult paths(Snapshot snapshot, Row job, int limit) {
    JobFigures figures = JobFigures.ofRows(snapshot, List.of(job));
    Dataset<Row> seen = fetched(figures.ranksSeen());
    Dataset<Row> stats = fetched(figures.timerStats(seen));
    Dataset<Row> paths =
        fetched(
            JobFigures.paths(
                    figures.table(Table.CALLPATHS),
                    figures.jobs().join(seen, "job"),
                    figures.own(stats),
                    limit)
                .orderBy("position")
                .drop("job", "position"));
    List<String> notes = Notes.onPartial(job);
    Map<String, String> traits = RunProfiles.map(job, "traits");
    String samples = traits.get("sample_prefix");
    boolean hasPaths = !paths.isEmpty();
    if (!hasPaths) {
      notes.add("The dump has no call paths, so these are its timers.");
      paths =
          stats
              .select(
                  array("timer").as("path"),
                  lit(1).as("depth"),
                  col("timer"),
                  col("calls"),
                  col("excl"),
                  col("incl"),
                  expr("try_divide(coalesce(incl, excl), run_time) AS share"))
              .orderBy(col("share").desc(), col("timer"))
              .limit(limit);
    } else if (traits.containsKey("overlapping_paths") || !nest(paths)) {
      notes.add("Timers with the same parent may overlap here, so they do not add up to it.");
    } else if (samples != null && any(paths, col("timer").startsWith(samples))) {
      notes.add(
          samples
              + " rows estimate time that the timer above them already holds; their calls are samples.");
    }
    if (hasPaths && any(paths, col("other_thread"))) {
      notes.add(
          "These are the main thread's times. A path that only other threads entered has the slowest one's, and runs beside the rest.");
    }

    if (hasPaths && any(paths, col("has_parts"))) {
      notes.add(
          "The rows below a timer are parts of it, and no timers. Its excl leaves them out here; in top and peek it holds them.");
    }
    if (any(stats, col("measure").equalTo("max incl"))) {
      notes.add(Notes.MAXIMA);
    }

    return AnalysisResult.of(
        "paths", paths.drop("other_thread", "estimated", "has_parts", "run_time"), notes);
  }

  private static boolean nest(Dataset<Row> paths) {
    List<Row> rows = paths.filter("NOT other_thread AND NOT estimated").takeAsList(MOST_CHECKED);
    return rows.isEmpty()
        || PathNesting.holds(
            rows.stream()
                .map(row -> new PathNesting.Node(row.<Integer>getAs("depth"), row.getAs("incl")))
                .toList(),
            rows.get(0).getAs("run_time"));
  }

  public static AnalysisResult imbalance(Snapshot snapshot, Row job) {
    JobFigures figures = JobFigures.ofRows(snapshot, List.of(job));
    Dataset<Row> ranks = fetched(figures.rankStats());
    Dataset<Row> efficiencies = fetched(JobFigures.efficiencies(figures.own(ranks)));
    Dataset<Row> stats = fetched(figures.timerStats(efficiencies.select("job", "seen")));
    Dataset<Row> timers =
        fetched(
            SqlTemplate.named("imbalance")
                .with("balance", JobFigures.balanced(figures.own(stats), efficiencies))
                .with("callpaths", figures.table(Table.CALLPATHS))
                .run());
    Dataset<Row> outliers =
        SqlTemplate.named("outlier_ranks")
            .with("rank_stats", figures.own(ranks))
            .with("hosts", figures.table(Table.HOSTS))
            .run();
    List<String> notes = Notes.on(job, stats);
    if (Integer.valueOf(1).equals(job.getAs("ranks"))) {
      notes.add("The job has one rank, so there is nothing to balance.");
    } else if (Notes.printsOneRank(job, stats)) {
      notes.add("To see the balance, profile all ranks with another tool.");
    } else if (timers.isEmpty()) {
      notes.add(
          "The dump has neither each rank's times nor their extremes, so its timers' balance is unknown.");
    } else if (!any(ranks, col("rank").isNotNull())) {
      notes.add(
          any(stats, col("slowest_rank").isNotNull())
              ? "The dump is a summary over ranks: it names only each timer's fastest and slowest."
              : "The dump is a summary over ranks: it shows how uneven a timer is, but not on which rank.");
    } else if (!any(ranks, col("compute_time").isNotNull())) {
      notes.add("No outlier ranks can be named without every timer's exclusive time.");
    }
    if (any(timers, col("mean").isNull())) {
      notes.add(
          "Where the dump has no mean over the ranks that ran a timer, the saving is unknown. It is at most max less min.");
    }
    if (any(timers, col("by_inclusive"))) {
      notes.add(
          "The dump has extremes only of inclusive times, so a timer's imbalance includes that of the timers within it.");
    }

    if (!any(efficiencies, col("parallel_efficiency").isNotNull())) {
      notes.add(
          "The POP efficiencies are unknown: they need the exclusive time of MPI calls and of all else.");
    } else if (!any(efficiencies, col("load_balance").isNotNull())) {
      notes.add("Without each rank's times, the parallel efficiency has no two factors.");
    }
    Dataset<Row> efficiency =
        efficiencies.select(
            lit(job.getAs("wall_time")).cast("double").as("wall_time"),
            col("mpi_time"),
            col("load_balance"),
            col("communication_efficiency"),
            col("parallel_efficiency"));
    return AnalysisResult.of("timers", timers.drop(FLAGS), notes)
        .and("ranks", outliers)
        .and("efficiency", efficiency);
  }

  public static AnalysisResult diff(
      Snapshot snapshot, DerivedStore derived, Row before, Row after) {
    SparkSession spark = snapshot.table(Table.JOBS).sparkSession();
    boolean same = Objects.equals(before.getAs("job"), after.getAs("job"));
    Dataset<Row> stats =
        fetched(timerStats(snapshot, derived, same ? List.of(before) : List.of(before, after)));
    Dataset<Row> pair =
        spark.createDataFrame(
            List.of(side(0, before), side(1, after)),
            StructType.fromDDL("comparison int, side int, job string, wall_time double"));
    Dataset<Row> timers =
        fetched(
            SqlTemplate.named("diff")
                .with("timer_pairs", TimerPairs.of(stats, before, after))
                .with("timer_stats", stats)
                .with("pair", pair)
                .run());
    List<String> notes = Notes.onPartial(before);
    notes.addAll(same ? List.of() : Notes.onPartial(after));
    notes.addAll(Notes.onFallbacks(timers));
    notes.addAll(Notes.onMeasures(stats));
    Dataset<Row> later = stats.filter(col("job").equalTo(after.getAs("job")));
    notes.addAll(Notes.onTotal(later));
    if (any(timers, col("kind").equalTo("hidden"))) {
      notes.add(
          "A hidden timer is missing from one job, whose profiler lumps or omits its small timers.");
    }
    if (!Objects.equals(before.getAs("format"), after.getAs("format"))) {
      notes.add(
          "The jobs come from different profilers, which may name and measure timers differently.");
    }
    Dataset<Row> params =
        spark.createDataFrame(
            differingParams(before, after),
            StructType.fromDDL("param string, before string, after string"));
    Column total = when(col("timer").isNull(), lit(Notes.totalName(later))).cast("string");
    return AnalysisResult.of("timers", timers.drop(FLAGS).withColumn("total_name", total), notes)
        .and("params", params);
  }

  /**
   * Uses the stored rows of timer_stats where possible. For a small job, planning the query that
   * computes them takes longer than running it.
   */
  private static Dataset<Row> timerStats(Snapshot snapshot, DerivedStore derived, List<Row> jobs) {
    Column wanted = col("job").isin(jobs.stream().map(job -> job.getAs("job")).toArray());
    return derived
        .timerStatsAtHand()
        .map(stored -> stored.filter(wanted).selectExpr(COMPARED.split(" ")).coalesce(1))
        .orElseGet(
            () -> {
              JobFigures figures = JobFigures.ofRows(snapshot, jobs);
              return figures.timerStats(figures.ranksSeen());
            });
  }

  private static Row side(int side, Row job) {
    return RowFactory.create(0, side, job.getAs("job"), job.getAs("wall_time"));
  }

  /**
   * The differences between two jobs: first in the columns of the jobs table, then in their params.
   */
  private static List<Row> differingParams(Row before, Row after) {
    List<Row> rows = new ArrayList<>();
    for (String column : List.of("app", "ranks", "threads")) {
      rows.add(
          RowFactory.create(
              column,
              Objects.toString(before.getAs(column), null),
              Objects.toString(after.getAs(column), null)));
    }
    Map<String, String> old = RunProfiles.settings(before);
    Map<String, String> current = RunProfiles.settings(after);
    TreeSet<String> keys = new TreeSet<>(old.keySet());
    keys.addAll(current.keySet());
    keys.forEach(key -> rows.add(RowFactory.create(key, old.get(key), current.get(key))));
    return rows.stream().filter(row -> !Objects.equals(row.get(1), row.get(2))).distinct().toList();
  }
}
