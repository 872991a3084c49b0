package io.proflake.sql;

import java.util.List;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;

/** Ways to use a result more than once without computing it more than once. */
public final class DataFrames {
  private static final int MOST_ON_DRIVER = 20_000;

  private DataFrames() {}

  /**
   * Collects the rows into a local DataFrame if they are few, so that filters and limits on them
   * need no Spark job.
   */
  public static Dataset<Row> fetched(Dataset<Row> rows) {
    List<Row> first = rows.takeAsList(MOST_ON_DRIVER + 1);
    return first.size() > MOST_ON_DRIVER
        ? rows
        : rows.sparkSession().createDataFrame(first, rows.schema());
  }

  /**
   * These rows, behind an RDD. Left in the plan, they would be copied and compared at each step of
   * planning. Unlike a DataFrame made from {@code javaRDD()}, it keeps the order of a map's keys.
   */
  @SuppressWarnings("unchecked")
  public static Dataset<Row> of(SparkSession spark, List<Row> rows, StructType schema) {
    RDD<InternalRow> encoded = spark.createDataFrame(rows, schema).queryExecution().toRdd();
    try {
      // By reflection, because Spark 4 has moved this method to a subclass.
      return (Dataset<Row>)
          MethodUtils.invokeMethod(spark, "internalCreateDataFrame", encoded, schema, false);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Unsupported Spark version " + spark.version(), e);
    }
  }

  /** The rows, computed once and kept by the executors until nothing refers to them. */
  public static Dataset<Row> kept(Dataset<Row> rows) {
    return kept(rows, true);
  }

  /** Like {@link #kept}, but left for the first query that uses them to compute. */
  public static Dataset<Row> keptOnUse(Dataset<Row> rows) {
    return kept(rows, false);
  }

  private static Dataset<Row> kept(Dataset<Row> rows, boolean now) {
    SparkSession spark = rows.sparkSession();
    // A local checkpoint is faster, but its data is lost if an executor fails, which can happen on
    // a cluster.
    return spark.sparkContext().isLocal()
        ? rows.localCheckpoint(now)
        : spark.createDataFrame(
            rows.javaRDD().persist(StorageLevel.MEMORY_AND_DISK()), rows.schema());
  }

  public static boolean any(Dataset<Row> rows, Column condition) {
    return !rows.filter(condition).isEmpty();
  }
}
