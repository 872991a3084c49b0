package io.proflake.lake.delta;

import io.proflake.lake.log.TableFolder;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.delta.storage.DelegatingLogStore;
import org.apache.spark.sql.delta.storage.LogStoreAdaptor;

/**
 * Has Delta commit to a local disk and to S3 through proflake's own log stores. Delta takes its log
 * store from the Spark context's settings when it first opens a table, and no session or option can
 * override that. So the setting is there while any thread is at work on a lake, and is then taken
 * away.
 */
final class LogStoreSetting {
  /** By scheme. Not class literals: the package above depends on this one. */
  private static final Map<String, String> STORES =
      Map.of(
          "file", "HardLinkLogStore", "s3", "S3LogStore", "s3a", "S3LogStore", "s3n", "S3LogStore");

  private static final Map<String, SparkConf> CHANGED = new HashMap<>();
  private static int users;

  private LogStoreSetting() {}

  /** Runs the action with no lock held. A log store that the user has chosen stays in force. */
  static <T> T during(Supplier<T> action) {
    enter();
    try {
      return action.get();
    } finally {
      leave();
    }
  }

  /**
   * Has Delta forget a table that the session opened before the setting was there, and that would
   * therefore commit through Delta's default store. To be called {@link #during} the setting.
   */
  static void applyTo(SparkSession spark, TableFolder table) {
    if (DeltaSession.onDatabricks()) {
      return;
    }

    Path path = new Path(table.address(""));
    DeltaLog log = DeltaLog.forTable(spark, path);
    String wanted = SparkEnv.get().conf().get(key(log.logPath().toUri().getScheme()), null);
    if (wanted != null
        && log.store() instanceof DelegatingLogStore byScheme
        && byScheme.getDelegate(log.logPath()) instanceof LogStoreAdaptor used
        && !used.logStoreImpl().getClass().getName().equals(wanted)) {
      DeltaLog.invalidateCache(spark, path);
    }
  }

  private static String key(String scheme) {
    return "spark.delta.logStore." + scheme + ".impl";
  }

  private static synchronized void enter() {
    SparkConf context = SparkEnv.get().conf();
    STORES.forEach(
        (scheme, store) -> {
          String key = key(scheme);
          // Databricks has a commit service of its own for S3.
          if (!context.contains(key)
              && !context.contains("spark.delta.logStore.class")
              && (scheme.equals("file") || !DeltaSession.onDatabricks())) {
            CHANGED.put(key, context.set(key, "io.proflake.lake." + store));
          }
        });

    users++;
  }

  private static synchronized void leave() {
    if (--users == 0) {
      CHANGED.forEach((key, context) -> context.remove(key));
      CHANGED.clear();
    }
  }
}
