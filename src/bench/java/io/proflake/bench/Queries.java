package io.proflake.bench;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.regexp_extract;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** A query over dumps, without a lake. Both sides list the folders each time. */
final class Queries {
  private Queries() {}

  static List<Result> sum() throws Exception {
    Input input = Input.ARCHIVE;
    // A tenth of the files is enough to warm the baseline up.
    sums(text(input.folder(0, 0).getParent().toString()));
    String folder = input.folder().toString();
    for (int i = 0; i < 3; i++) {
      sums(timers(folder));
    }

    Map<String, Double> expected = new HashMap<>();
    Map<String, Double> found = new HashMap<>();
    Race race =
        Race.of(
            0,
            3,
            () -> found.putAll(sums(timers(folder))),
            () -> expected.putAll(sums(text(folder))));
    Check.sameSums(input.timers, expected, found);

    // Spark hands no aggregate to a source when it must also filter the rows.
    found.clear();
    Race byRows =
        Race.of(
            3,
            11,
            () -> found.putAll(sums(timers(folder).where("calls > 0"))),
            () -> sums(timers(folder)));
    Check.sameSums(input.timers, expected, found);
    return List.of(
        race.result(
            "`sum(excl) group by timer` over 20,000 files",
            "the `text` source with `regexp_extract`",
            1.0 / 10,
            Result.text(
                "%,d rows in %,.0f MB; with a filter, so that Spark sums the rows itself, %.2g times as long",
                input.rows(), input.megabytes(), byRows.work() / byRows.baseline())));
  }

  static Dataset<Row> timers(String folder) {
    return Spark.session().read().format("proflake").load(folder);
  }

  private static Dataset<Row> text(String folder) {
    Column line = col("value");
    return Spark.session()
        .read()
        .option("recursiveFileLookup", true)
        .text(folder)
        .where(line.startsWith("\""))
        .select(
            regexp_extract(line, Parsers.TAU_ROW, 1).as("timer"),
            regexp_extract(line, Parsers.TAU_ROW, 3).cast("double").divide(1e6).as("excl"));
  }

  private static Map<String, Double> sums(Dataset<Row> timers) {
    Map<String, Double> sums = new HashMap<>();
    timers
        .groupBy("timer")
        .sum("excl")
        .collectAsList()
        .forEach(row -> sums.put(row.getString(0), row.getDouble(1)));
    return sums;
  }
}
