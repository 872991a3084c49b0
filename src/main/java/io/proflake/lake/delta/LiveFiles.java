package io.proflake.lake.delta;

import io.proflake.lake.log.DataFile;
import io.proflake.lake.log.TableFolder;
import io.proflake.sql.QueryAnalysis;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/**
 * Reads a small local Delta table as plain Parquet. Delta's reader runs a Spark job to load the
 * log, and another for every scan in every query, which on a laptop is most of a command's time.
 */
public final class LiveFiles {
  /** With more, Delta's skipping of files by their statistics is worth its price. */
  private static final int MOST_FILES = DeltaSession.FILES_LISTED_ON_DRIVER;

  /** The options that keep damage from passing unseen, whatever the session's settings are. */
  static final Map<String, String> STRICT =
      Map.of(
          "ignoreMissingFiles", "false",
          "ignoreCorruptFiles", "false",
          "parquet.page.verify-checksum.enabled", "true");

  private LiveFiles() {}

  /** Empty if this is a job for Delta's own reader. */
  static Optional<Dataset<Row>> read(DeltaSession session, TableFolder table, long version)
      throws IOException {
    return table
        .replay(version)
        .filter(replay -> replay.files().size() <= MOST_FILES)
        .map(
            replay ->
                parquet(
                    session,
                    table,
                    (StructType) DataType.fromJson(replay.schema()),
                    replay.files().stream().map(DataFile::path).toList(),
                    Map.of()));
  }

  /** The rows of some files of a table, in the user's session. */
  public static Dataset<Row> parquet(
      DeltaSession session,
      TableFolder table,
      StructType columns,
      List<String> files,
      Map<String, String> options) {
    if (files.isEmpty()) {
      return session.user().createDataFrame(List.<Row>of(), columns);
    }

    Function<SparkSession, Dataset<Row>> reading =
        spark ->
            spark
                .read()
                .schema(columns)
                .options(STRICT)
                .options(options)
                .option("basePath", table.address(""))
                .option("__globPaths__", false)
                .parquet(files.stream().map(table::address).toArray(String[]::new));
    // Past its threshold the user's session would run a job to look at the files.
    return files.size()
            <= session.user().sessionState().conf().parallelPartitionDiscoveryThreshold()
        ? reading.apply(session.user())
        : QueryAnalysis.moved(session.privately(reading), session.user());
  }
}
