package io.proflake.bench;

import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.SparkSession;

/** The session that all rows share, set up as the launcher's is. */
public final class Spark {
  private static final AtomicLong JOBS = new AtomicLong();
  private static final AtomicLong TASK_MILLIS = new AtomicLong();
  private static SparkSession session;

  /** What an action took; the last is the time of its tasks together. */
  record Cost(double seconds, long jobs, double taskSeconds) {
    @Override
    public String toString() {
      return Result.text(
          "%d Spark jobs, %.1f cores in tasks on average", jobs, taskSeconds / seconds);
    }
  }

  private Spark() {}

  /** A process that does the least that Spark can: no Delta, and no tables. */
  public static void main(String[] args) {
    try (SparkSession bare = local().getOrCreate()) {
      System.out.println(bare.sql("select 1").first().get(0));
    }
  }

  static SparkSession session() {
    if (session == null) {
      session =
          local()
              .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
              .config(
                  "spark.sql.catalog.spark_catalog",
                  "org.apache.spark.sql.delta.catalog.DeltaCatalog")
              .config("spark.sql.session.timeZone", "UTC")
              .config("spark.databricks.delta.snapshotPartitions", 1)
              .config("spark.sql.shuffle.partitions", Runtime.getRuntime().availableProcessors())
              .getOrCreate();
      session
          .sparkContext()
          .addSparkListener(
              new SparkListener() {
                @Override
                public void onJobStart(SparkListenerJobStart start) {
                  JOBS.incrementAndGet();
                }

                @Override
                public void onTaskEnd(SparkListenerTaskEnd end) {
                  TASK_MILLIS.addAndGet(end.taskInfo().duration());
                }
              });
    }

    return session;
  }

  static Cost cost(Race.Action action) throws Exception {
    settle();
    JOBS.set(0);
    TASK_MILLIS.set(0);
    double seconds = Race.seconds(action);
    settle();
    return new Cost(seconds, JOBS.get(), (double) TASK_MILLIS.get() / 1000);
  }

  private static void settle() throws TimeoutException {
    session().sparkContext().listenerBus().waitUntilEmpty();
  }

  private static SparkSession.Builder local() {
    return SparkSession.builder()
        .master("local[*]")
        .config("spark.ui.enabled", false)
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.sql.warehouse.dir", Input.FOLDER.resolve("warehouse").toString());
  }
}
