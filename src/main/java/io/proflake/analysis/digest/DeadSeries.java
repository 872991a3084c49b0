package io.proflake.analysis.digest;

import io.proflake.history.DeadRuns;
import io.proflake.history.DeadRuns.Streak;
import io.proflake.lake.Bookkeeping;
import io.proflake.lake.Snapshot;
import io.proflake.sql.SqlTemplate;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;

/**
 * Runs {@link DeadRuns} on a lake, as one Spark task. The result is not stored, since an ingest of
 * only empty logs leaves the derived table as it is.
 */
public final class DeadSeries {
  private static final StructType STREAK =
      StructType.fromDDL("name string, series string, last_finished string, runs array<string>");

  private DeadSeries() {}

  /**
   * The streaks that nobody has accepted.
   *
   * @param jobStats of the whole lake
   * @param selected has the series to look at
   */
  public static List<Streak> of(Snapshot snapshot, Dataset<Row> jobStats, Dataset<Row> selected) {
    MapPartitionsFunction<Row, Row> find = DeadSeries::streaks;
    return SqlTemplate.named("last_runs")
        .withNamedColumns("job_stats", jobStats)
        .withNamedColumns("selected", selected)
        .with("empty_dumps", Bookkeeping.filesWithoutRuns(snapshot))
        .text("accepted_as", DeadRuns.ACCEPTED_AS)
        .run()
        .repartition(1)
        .sortWithinPartitions(functions.col("finished").desc())
        .mapPartitions(find, Encoders.row(STREAK))
        .collectAsList()
        .stream()
        .map(
            row ->
                new Streak(
                    row.getString(0),
                    row.getString(1),
                    row.getString(2),
                    List.copyOf(row.<String>getList(3))))
        .toList();
  }

  private static Iterator<Row> streaks(Iterator<Row> rows) {
    DeadRuns dead = new DeadRuns();
    rows.forEachRemaining(
        row -> {
          DeadRuns.Attempt run =
              new DeadRuns.Attempt(
                  row.getAs("series"),
                  row.getAs("job"),
                  row.getAs("source"),
                  row.getAs("run_micros"),
                  row.<Boolean>getAs("dated"));
          if (!row.<Boolean>getAs("finished")) {
            dead.failed(run);
          } else if (!row.<Boolean>getAs("accepted")) {
            dead.finished(run);
          }
        });
    return dead.streaks().stream()
        .map(
            each ->
                RowFactory.create(
                    each.name(),
                    each.series(),
                    each.lastFinished(),
                    each.runs().toArray(String[]::new)))
        .iterator();
  }
}
