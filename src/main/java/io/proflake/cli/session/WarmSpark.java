package io.proflake.cli.session;

import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.internal.SharedState;
import org.jspecify.annotations.Nullable;

/**
 * The embedded Spark of a warm session. The first command starts it, and each command gets a new
 * SparkSession on it, with its own views, functions and settings.
 */
public final class WarmSpark {
  private static volatile @Nullable WarmSpark enabled;

  private volatile @Nullable SparkSession root;
  private volatile boolean catalogChanged;
  private @Nullable SparkSession next;

  private WarmSpark() {}

  /** From now on, commands in this JVM leave Spark running. */
  public static WarmSpark enable() {
    WarmSpark spark = new WarmSpark();
    enabled = spark;
    return spark;
  }

  /** Null unless this JVM is a warm session. */
  static @Nullable WarmSpark ifEnabled() {
    return enabled;
  }

  SparkSession newSession(String lake) throws IOException {
    SparkSession started = root;
    if (started == null) {
      CommandSession own = CommandSession.startOwn(lake);
      Runtime.getRuntime().addShutdownHook(new Thread(own::deleteWarehouse));
      started = own.spark();
      started.sharedState().externalCatalog().addListener(event -> catalogChanged = true);
      root = started;
    }

    SparkSettings.requireLastingCatalog(started.sparkContext().getConf(), lake);
    SparkSession session = next != null ? next : started.newSession();
    next = null;
    SparkSession.setActiveSession(session);
    SparkSession.setDefaultSession(session);
    return session;
  }

  /**
   * Whether the last command left alone all that SparkSessions share. SQL can change the catalog,
   * make global views, cache tables and add jars, and a later command must see none of that. A Hive
   * metastore is never kept open, since an embedded one locks other processes out. Nor is an event
   * log, whose file system {@link #getReady} would close.
   */
  public boolean isUnchanged() {
    SparkSession spark = root;
    if (spark == null) {
      return true;
    }

    SparkContext context = spark.sparkContext();
    SharedState shared = spark.sharedState();
    return !context.isStopped()
        && !catalogChanged
        && !SparkSettings.usesHive(context.getConf())
        && !context.getConf().getBoolean("spark.eventLog.enabled", false)
        && shared.cacheManager().isEmpty()
        && shared.globalTempViewManager().listViewNames("*").isEmpty()
        && context.addedJars().isEmpty()
        && context.addedFiles().isEmpty()
        && context.addedArchives().isEmpty();
  }

  /** Cancels the running Spark jobs and returns true, unless the command has finished. */
  public synchronized boolean cancelJobsUnless(BooleanSupplier finished) {
    if (finished.getAsBoolean()) {
      return false;
    }

    SparkSession spark = root;
    if (spark != null) {
      spark.sparkContext().cancelAllJobs();
    }

    return true;
  }

  /** Prepares for the next command. Returns false if the last one's tasks do not end in time. */
  public synchronized boolean getReady(Duration patience) {
    SparkSession spark = root;
    if (spark == null) {
      return true;
    }

    spark.sparkContext().cancelAllJobs();
    long deadline = System.nanoTime() + patience.toNanos();
    while (Arrays.stream(spark.sparkContext().statusTracker().getExecutorInfos())
        .anyMatch(executor -> executor.numRunningTasks() > 0)) {
      if (System.nanoTime() > deadline) {
        return false;
      }

      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
    }

    // A lake may be deleted and made anew in the same place between two commands.
    DeltaLog.clearCache();
    try {
      // Hadoop keeps each file system with the settings, such as keys, of its first use.
      FileSystem.closeAll();
    } catch (IOException e) {
      return false;
    }

    SparkSession session = spark.newSession();
    session.sessionState().analyzer();
    next = session;
    return true;
  }
}
