package io.proflake.analysis.question;

import static io.proflake.analysis.derived.Derivation.JOB_STATS;
import static io.proflake.analysis.derived.Derivation.kind;
import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;

import io.proflake.analysis.derived.DerivedViews;
import io.proflake.error.UserException;
import io.proflake.experiment.Selection;
import io.proflake.lake.Bookkeeping;
import io.proflake.lake.Snapshot;
import io.proflake.model.Table;
import io.proflake.sql.DataFrames;
import io.proflake.sql.SqlTemplate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** Where the hours of the selected jobs went, and which of them were lost. */
public final class Spending {
  private static final String KIND = "kind";

  private final Snapshot snapshot;
  private final Selection selection;

  public Spending(Snapshot snapshot, Selection selection) {
    this.snapshot = snapshot;
    this.selection = selection;
  }

  /** Takes the selected derived rows. The period includes {@code from}, and not {@code until}. */
  public AnalysisResult usage(
      Dataset<Row> derived, @Nullable Instant from, @Nullable Instant until, List<String> groupBy) {
    Column during =
        (from == null ? lit(true) : col("run_at").geq(from))
            .and(until == null ? lit(true) : col("run_at").lt(until));
    Dataset<Row> period = derived.filter(col(KIND).notEqual(JOB_STATS).or(during));
    Dataset<Row> jobs = kind(period, JOB_STATS);
    Dataset<Row> timers =
        SqlTemplate.named("usage_by_timer")
            .with("usage", DerivedViews.of("usage", period))
            .with("job_stats", jobs)
            .run();
    Dataset<Row> apps = hours(jobs.withColumn("grouped", array(col("app"))), List.of("app"));
    List<String> notes = notes(jobs, during);
    if (groupBy.isEmpty()) {
      return AnalysisResult.of("usage", timers, notes).and("apps", apps);
    }

    Dataset<Row> all = snapshot.table(Table.JOBS);
    JobSelection.requireKeys(all, Selection.params(groupBy));
    Dataset<Row> groups = hours(jobs.join(all.select(col("job"), values(groupBy)), "job"), groupBy);
    return AnalysisResult.of("groups", groups, notes).and("usage", timers).and("apps", apps);
  }

  private static Dataset<Row> hours(Dataset<Row> jobs, List<String> keys) {
    return withKeys(SqlTemplate.named("usage_by_group").with("job_stats", jobs).run(), keys);
  }

  private List<String> notes(Dataset<Row> jobs, Column during) {
    Row sums = SqlTemplate.named("usage_notes").with("job_stats", jobs).run().first();
    List<String> notes = new ArrayList<>();
    note(
        sums.getAs("unmetered"),
        "Left out %,d of the jobs, whose dumps give no time or no number of ranks or threads.",
        notes);
    note(
        sums.getAs("inclusive"),
        "With no exclusive times, %,d of the jobs count only outside every timer in core_hours.",
        notes);
    note(
        sums.getAs("nodeless"),
        "node_hours leaves out %,d of the jobs, whose nodes are not known.",
        notes);
    note(
        snapshot.table(Table.PROBLEMS).selectExpr("coalesce(sum(files), 0)").first().getLong(0),
        "These figures leave out files that look like a run's output but were not read: %,d in the lake. The problems command lists them.",
        notes);
    if (snapshot.has(Table.ALLOCATIONS)) {
      double ofJobs = sums.<Double>getAs("allocated");
      double others =
          allocations()
              .join(snapshot.table(Table.JOBS).select("allocation"), "allocation", "left_anti")
              .filter(JobSelection.condition(selection).and(during))
              .selectExpr("coalesce(sum(allocated), 0d)")
              .first()
              .getDouble(0);
      if (ofJobs + others > 0) {
        notes.add(
            String.format(
                Locale.ROOT,
                "Timers explain %.0f%% of the %,.0f allocated core-hours. The batch jobs whose dumps are in the lake used %.0f%%.",
                100 * sums.<Double>getAs("timed") / (ofJobs + others),
                ofJobs + others,
                100 * ofJobs / (ofJobs + others)));
      }
    }

    return notes;
  }

  private static void note(long count, String sentence, List<String> notes) {
    if (count > 0) {
      notes.add(sentence.replace("%,d", String.format(Locale.ROOT, "%,d", count)));
    }
  }

  /**
   * Takes the derived rows of the whole lake, since a job is measured against those not selected
   * too.
   */
  public AnalysisResult waste(Dataset<Row> derived, List<String> groupBy) {
    Dataset<Row> ranked =
        selectedWaste(derived, groupBy)
            .orderBy(col("lost_core_hours").desc(), col("job"), col("allocation"));
    if (groupBy.isEmpty()) {
      return AnalysisResult.of("waste", ranked.drop("grouped"), List.of());
    }

    Dataset<Row> groups =
        withKeys(SqlTemplate.named("waste_by_group").with("waste", ranked).run(), groupBy);
    return AnalysisResult.of("groups", groups, List.of()).and("waste", ranked.drop("grouped"));
  }

  /** The selected rows of the table {@code waste}. */
  public Dataset<Row> wasteTable(Dataset<Row> derived) {
    return selectedWaste(derived, List.of()).drop("grouped");
  }

  private Dataset<Row> selectedWaste(Dataset<Row> derived, List<String> groupBy) {
    Dataset<Row> waste = DerivedViews.of("waste", derived);
    if (selection.isAll() && groupBy.isEmpty()) {
      return waste;
    }

    Dataset<Row> all = snapshot.table(Table.JOBS).unionByName(allocations().drop("allocated"));
    Selection ofJobs = selection.without(KIND);
    if (!DataFrames.any(all, JobSelection.condition(ofJobs))) {
      throw JobSelection.noMatch(all, ofJobs);
    }

    JobSelection.requireKeys(
        all, Selection.params(groupBy).stream().filter(key -> !key.equals(KIND)).toList());
    // The kind of loss can be selected and grouped by as a param is.
    return SqlTemplate.named("waste_of_jobs")
        .with("waste", waste)
        .with("jobs", all)
        .run()
        .withColumn(
            "params",
            expr(
                "map_concat(map_filter(params, (key, value) -> key <> 'kind'), map('kind', lost.kind))"))
        .filter(JobSelection.condition(selection))
        .select(col("lost.*"), values(groupBy));
  }

  /** The allocations, as rows of {@code jobs} with their {@code allocated} core-hours. */
  private Dataset<Row> allocations() {
    Dataset<Row> jobs = snapshot.table(Table.JOBS);
    return jobs.limit(0)
        .unionByName(
            Bookkeeping.allocations(snapshot)
                .selectExpr(
                    "allocation",
                    "cluster AS machine",
                    "nodes",
                    "started_at",
                    "started_at AS run_at",
                    "owner AS params",
                    "cpus * elapsed / 3600 AS allocated"),
            true);
  }

  private static Column values(List<String> keys) {
    if (keys.stream().anyMatch(String::isBlank) || Set.copyOf(keys).size() < keys.size()) {
      throw UserException.usage("Give each key to group by once, such as account.");
    }

    return array(keys.stream().map(JobSelection::value).toArray(Column[]::new)).as("grouped");
  }

  /** With a column for each key in place of the first, which is the array of their values. */
  private static Dataset<Row> withKeys(Dataset<Row> groups, List<String> keys) {
    List<String> figures = List.of(groups.columns()).subList(1, groups.columns().length);
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      columns.add(
          col("grouped")
              .getItem(i)
              .as(figures.contains(keys.get(i)) ? keys.get(i) + "_value" : keys.get(i)));
    }

    figures.forEach(figure -> columns.add(col(figure)));
    return groups.select(columns.toArray(Column[]::new));
  }
}
