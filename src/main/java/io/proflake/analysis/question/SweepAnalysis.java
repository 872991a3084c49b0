package io.proflake.analysis.question;

import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.col;

import io.proflake.error.UserException;
import io.proflake.experiment.ExperimentOptions;
import io.proflake.sql.DataFrames;
import io.proflake.sql.SqlTemplate;
import io.proflake.stats.ScalingModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** The time of a lake's runs for each combination of some keys' values. */
public final class SweepAnalysis {
  private static final List<String> FIGURES = List.of("runs", "median", "min", "max", "stddev");
  private static final List<String> PREDICTED = List.of("time", "model", "error");

  private SweepAnalysis() {}

  /** The table {@code sweep}, and {@code prediction} if a value to predict at is given. */
  public static AnalysisResult sweep(
      ExperimentTables tables,
      List<String> keys,
      @Nullable Double predict,
      ExperimentOptions options) {
    JobSelection.requireKeys(tables.jobs(), keys);
    Column combination = array(keys.stream().map(JobSelection::value).toArray(Column[]::new));
    Dataset<Row> measured =
        tables.measured(tables.jobs(), options).withColumn("combination", combination);
    Dataset<Row> runs =
        DataFrames.fetched(
            measured.selectExpr(
                "combination",
                "time",
                "app",
                "format",
                "ranks",
                "threads",
                "lacks_incl",
                "total_name",
                "usable AND forall(combination, value -> value IS NOT NULL) AS counted"));
    Dataset<Row> sweep =
        DataFrames.fetched(
            SqlTemplate.named("sweep").with("runs", runs.filter("counted")).run().orderBy("place"));
    String needs = options.needs() + " and a value for " + String.join(" and ", keys);
    if (sweep.isEmpty()) {
      tables.requireMeasure(measured, options);
      throw new UserException("No complete job has " + needs + ".");
    }

    List<String> notes = ExperimentTables.measureNotes(runs, options);
    long leftOut = runs.filter("NOT counted").count();
    if (leftOut > 0) {
      notes.add(
          "Left out "
              + leftOut
              + " of the jobs, which are partial or lack "
              + needs.replace(" and ", " or ")
              + ".");
    }

    List<String> mixed = JobSelection.distinct(sweep.selectExpr("explode(mixed)"), FIGURES.size());
    if (!mixed.isEmpty()) {
      notes.add(
          "Runs that count as repeats differ in "
              + String.join(" and ", mixed)
              + ". Part them with --by, or choose with --where.");
    }

    if (options.timer() == null) {
      for (Row run : runs.filter("counted AND total_name IS NOT NULL").takeAsList(1)) {
        notes.add(
            "Some dumps do not say how long the run took. Their time here is the "
                + run.getAs("total_name")
                + ".");
      }
    }

    Dataset<Row> shown = withKeyColumns(sweep, keys);
    if (predict == null) {
      return AnalysisResult.of("sweep", shown, notes);
    }

    Dataset<Row> prediction = prediction(sweep, keys.get(0), predict, notes);
    return AnalysisResult.of("sweep", shown, notes).and("prediction", prediction);
  }

  /** Rejects invalid arguments before any table is read. */
  public static void check(List<String> keys, @Nullable Double predict) {
    if (keys.isEmpty()
        || keys.stream().anyMatch(String::isBlank)
        || Set.copyOf(keys).size() < keys.size()) {
      throw UserException.usage("A sweep takes one or more different keys, such as --by size.");
    } else if (predict != null && keys.size() > 1) {
      throw UserException.usage(
          "A prediction takes one key. Give --by once, and fix the others with --where.");
    } else if (predict != null && !(predict > 0 && Double.isFinite(predict))) {
      throw UserException.usage(
          "The value to predict at must be a number above 0, not " + predict + ".");
    }
  }

  private static Dataset<Row> withKeyColumns(Dataset<Row> sweep, List<String> keys) {
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      columns.add(col("combination").getItem(i).as(columnName(keys.get(i), FIGURES)));
    }

    FIGURES.forEach(figure -> columns.add(col(figure)));
    return sweep.select(columns.toArray(Column[]::new));
  }

  /**
   * The column name for a key. It gets a suffix if the name is taken, or is {@code table}, a column
   * that JSON output adds.
   */
  private static String columnName(String key, List<String> taken) {
    return key.equalsIgnoreCase("table") || taken.stream().anyMatch(key::equalsIgnoreCase)
        ? key + "_param"
        : key;
  }

  private static Dataset<Row> prediction(
      Dataset<Row> sweep, String key, double target, List<String> notes) {
    List<Row> odd =
        sweep
            .filter("NOT coalesce(place[0].number > 0 AND place[0].number < 1e300d, false)")
            .takeAsList(1);
    if (!odd.isEmpty()) {
      throw new UserException(
          "A prediction needs numbers above 0, and a job has "
              + key
              + "="
              + odd.get(0).getList(0).get(0)
              + ".");
    }

    SqlFunctions.registerFit(sweep.sparkSession());
    Dataset<Row> prediction =
        DataFrames.fetched(
            SqlTemplate.named("sweep_prediction")
                .with("sweep", sweep)
                .value("target", target)
                .run());
    if (prediction.isEmpty()) {
      notes.add(
          "A prediction needs runs at "
              + ScalingModel.FEWEST_SCALES
              + " values of "
              + key
              + " or more.");
    } else if (DataFrames.any(prediction, col("error").gt(10))) {
      notes.add(
          "The model misses the measured times by over 10%, so do not rely on its prediction.");
    }

    return prediction.withColumnRenamed("size", columnName(key, PREDICTED));
  }
}
