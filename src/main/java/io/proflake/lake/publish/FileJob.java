package io.proflake.lake.publish;

import io.proflake.lake.delta.DeltaSession;
import io.proflake.lake.publish.RowWriter.Written;
import io.proflake.sql.QueryAnalysis;
import io.proflake.sql.QueryPlanning;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.mapreduce.Job;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.util.SerializableConfiguration;

/**
 * Writes the Parquet files of many tables in one Spark job. Delta's writer takes several jobs for
 * each table, which for small tables is nearly all of their cost.
 */
final class FileJob {
  /** The rows for one table's folder; see {@link RowWriter}. */
  record Output(String folder, Dataset<Row> rows, boolean bySource) {}

  private FileJob() {}

  /** Returns each output's files. An output with no rows has none. */
  static List<List<Written>> run(SparkSession spark, List<Output> outputs) throws IOException {
    if (outputs.isEmpty()) {
      return List.of();
    }

    Job job = Job.getInstance(spark.sessionState().newHadoopConf());
    OutputWriterFactory parquet =
        new ParquetFileFormat()
            .prepareWrite(
                spark,
                job,
                scala.collection.immutable.Map$.MODULE$.empty(),
                outputs.get(0).rows().schema());
    // Spark's default, INT96, is deprecated in Parquet.
    job.getConfiguration().set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS");
    Broadcast<SerializableConfiguration> hadoop =
        JavaSparkContext.fromSparkContext(spark.sparkContext())
            .broadcast(new SerializableConfiguration(job.getConfiguration()));

    // Tasks get a session's SQL settings as local properties, which only a DataFrame's action sets.
    SparkContext context = spark.sparkContext();
    Map<String, String> before = new HashMap<>();
    DeltaSession.settingsOf(spark)
        .forEach(
            (key, value) -> {
              if (key.startsWith("spark.sql.")) {
                before.put(key, context.getLocalProperty(key));
                context.setLocalProperty(key, value);
              }
            });
    try {
      List<Integer> numbers = IntStream.range(0, outputs.size()).boxed().toList();
      List<Written> files =
          QueryPlanning.inParallel(
                  numbers, number -> files(spark, number, outputs.get(number), parquet, hadoop))
              .stream()
              .reduce(JavaRDD::union)
              .orElseThrow()
              .collect();
      return numbers.stream()
          .map(number -> files.stream().filter(file -> file.output() == number).toList())
          .toList();
    } finally {
      before.forEach(context::setLocalProperty);
    }
  }

  private static JavaRDD<Written> files(
      SparkSession spark,
      int number,
      Output output,
      OutputWriterFactory parquet,
      Broadcast<SerializableConfiguration> hadoop) {
    Dataset<Row> rows = QueryAnalysis.moved(output.rows(), spark);
    return rows.queryExecution()
        .toRdd()
        .toJavaRDD()
        .mapPartitions(
            new RowWriter(
                number,
                output.folder(),
                rows.schema().asNullable(),
                output.bySource(),
                parquet,
                hadoop));
  }
}
