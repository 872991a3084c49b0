package io.proflake.analysis.question;

import static io.proflake.analysis.derived.Derivation.JOB_STATS;
import static io.proflake.analysis.derived.Derivation.TIMER_STATS;
import static io.proflake.analysis.derived.Derivation.kind;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;

import io.proflake.experiment.ExperimentOptions;
import io.proflake.lake.Snapshot;
import io.proflake.sql.DataFrames;
import io.proflake.sql.SqlTemplate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;

/**
 * What {@code compare}, {@code sweep} and {@code scaling} read.
 *
 * @param jobs the selected rows of {@link Snapshot#jobsWithTraits}
 * @param derived the derived rows of at least those jobs. Getting them may update the derived
 *     table, so a question checks its arguments first
 */
public record ExperimentTables(
    Snapshot snapshot, Dataset<Row> jobs, Supplier<Dataset<Row>> derived) {
  private static final int MOST_TIMERS = 5000;

  Dataset<Row> timerStats() {
    return kind(derived.get(), TIMER_STATS);
  }

  /** These jobs, with the quantity that the options select as their time; see measured.sql. */
  Dataset<Row> measured(Dataset<Row> some, ExperimentOptions options) {
    String per = options.per();
    return SqlTemplate.named("measured")
        .with("jobs", some.withColumn("divisor", per == null ? lit(1d) : JobSelection.number(per)))
        .with("job_stats", kind(derived.get(), JOB_STATS))
        .with("timer_stats", timerStats())
        .text("timer", options.timer())
        .run();
  }

  /** Says what was measured, given rows of {@link #measured}. */
  static List<String> measureNotes(Dataset<Row> measured, ExperimentOptions options) {
    List<String> notes = new ArrayList<>(options.measureNote().stream().toList());
    if (options.timer() != null && DataFrames.any(measured, col("lacks_incl"))) {
      notes.add(
          "The dumps have no inclusive time for "
              + options.timer()
              + ", so its exclusive time is used.");
    }

    return notes;
  }

  /** Fails if none of these rows of {@link #measured} has the timer or the divisor. */
  void requireMeasure(Dataset<Row> measured, ExperimentOptions options) {
    JobSelection.requireKeys(measured, Stream.ofNullable(options.per()).toList());
    if (options.timer() != null && !DataFrames.any(measured, col("timer_time").isNotNull())) {
      throw options.noSuchTimer(
          timerStats()
              .join(measured.select("job"), "job")
              .filter("NOT sampled")
              .groupBy("timer")
              .agg(expr("max(coalesce(incl, excl)) AS most"))
              .orderBy(col("most").desc(), col("timer"))
              .select("timer")
              .as(Encoders.STRING())
              .takeAsList(MOST_TIMERS));
    }
  }
}
