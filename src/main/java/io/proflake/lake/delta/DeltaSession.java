package io.proflake.lake.delta;

import io.proflake.error.UserException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Tuple2;

/**
 * Runs Delta's work for a lake without changing the user's session. Whatever needs settings of its
 * own runs in a private session, which starts from a copy of the user's settings.
 */
public final class DeltaSession {
  private static final String EXTENSION = "io.delta.sql.DeltaSparkSessionExtension";
  private static final String CATALOG = "org.apache.spark.sql.delta.catalog.DeltaCatalog";

  /** Up to this many files, Spark lists them on the driver and not in a job. */
  static final int FILES_LISTED_ON_DRIVER = 600;

  private static final Map<String, String> SETTINGS =
      Map.ofEntries(
          Map.entry("spark.databricks.delta.replaceWhere.constraintCheck.enabled", "false"),
          Map.entry("spark.databricks.delta.replaceWhere.dataColumns.enabled", "true"),
          // What is stored must not depend on the user's session. A list of the files in each
          // commit's checksum would cost a Spark job, and nothing reads it.
          Map.entry("spark.databricks.delta.allFilesInCrc.enabled", "false"),
          Map.entry("spark.databricks.delta.stats.collect", "true"),
          Map.entry("spark.sql.sources.partitionOverwriteMode", "static"),
          // A file open for each kind, instead of a sort by kind.
          Map.entry("spark.sql.maxConcurrentOutputFileWriters", "16"),
          Map.entry("parquet.block.size", String.valueOf(32 << 20)),
          // Small files and long statistics let one job's query skip most files.
          Map.entry("spark.sql.files.maxRecordsPerFile", "2000000"),
          Map.entry("spark.databricks.io.skipping.stringPrefixLength", "256"),
          Map.entry("spark.databricks.delta.optimize.minFileSize", String.valueOf(16 << 20)),
          Map.entry("spark.databricks.delta.optimize.maxFileSize", String.valueOf(48 << 20)),
          // For older tables: a deletion vector would leave a forgotten run's rows on disk.
          Map.entry("spark.databricks.delta.delete.deletionVectors.persistent", "false"),
          // A rewrite that skipped a damaged file would drop its rows for good.
          Map.entry("spark.sql.files.ignoreMissingFiles", "false"),
          Map.entry("spark.sql.files.ignoreCorruptFiles", "false"),
          Map.entry(
              "spark.sql.sources.parallelPartitionDiscovery.threshold",
              String.valueOf(FILES_LISTED_ON_DRIVER)),
          Map.entry("spark.sql.variable.substitute", "false"));

  private final SparkSession user;
  private Map<String, String> copiedSettings = Map.of();
  private @Nullable SparkSession own;

  /** Throws a {@link UserException} if the session has no Delta Lake. */
  public DeltaSession(SparkSession user) {
    requireDelta(user);
    this.user = user;
  }

  static boolean onDatabricks() {
    return System.getenv("DATABRICKS_RUNTIME_VERSION") != null;
  }

  public SparkSession user() {
    return user;
  }

  /** The session's Hadoop settings, as a copy. */
  public Configuration hadoop() {
    return user.sessionState().newHadoopConf();
  }

  /** Runs an action in the private session. Any number of threads may do so at once. */
  public <T> T privately(Function<SparkSession, T> action) {
    return run(own(), action);
  }

  /** Runs an action in a private session that has these further settings, and no other user. */
  <T> T privately(Map<String, String> settings, Function<SparkSession, T> action) {
    SparkSession session = create(settingsOf(user));
    settings.forEach(session.sessionState().conf()::setConfString);
    return run(session, action);
  }

  /** The private session is kept until the user changes a setting, such as a credential. */
  private synchronized SparkSession own() {
    Map<String, String> settings = settingsOf(user);
    if (own == null || !settings.equals(copiedSettings)) {
      own = create(settings);
      copiedSettings = settings;
    }

    return own;
  }

  private SparkSession create(Map<String, String> userSettings) {
    SparkSession session = user.newSession();
    Map<String, String> settings = new HashMap<>(userSettings);
    settings.putAll(SETTINGS);
    settings.put(
        "spark.sql.sources.parallelPartitionDiscovery.parallelism",
        String.valueOf(user.sparkContext().defaultParallelism()));
    if (!onDatabricks()) {
      settings.putAll(UmaskFileSystem.settings(user.sparkContext().hadoopConfiguration()));
    }

    settings.forEach(session.sessionState().conf()::setConfString);
    return session;
  }

  /** Delta reads many of its settings from the thread's active session. */
  private static <T> T run(SparkSession session, Function<SparkSession, T> action) {
    Option<SparkSession> before = SparkSession.getActiveSession();
    SparkSession.setActiveSession(session);
    try {
      return LogStoreSetting.during(() -> action.apply(session));
    } finally {
      if (before.isDefined()) {
        SparkSession.setActiveSession(before.get());
      } else {
        SparkSession.clearActiveSession();
      }
    }
  }

  public static Map<String, String> settingsOf(SparkSession session) {
    Map<String, String> settings = new HashMap<>();
    for (scala.collection.Iterator<Tuple2<String, String>> all = session.conf().getAll().iterator();
        all.hasNext(); ) {
      Tuple2<String, String> setting = all.next();
      settings.put(setting._1(), setting._2());
    }

    return settings;
  }

  private static void requireDelta(SparkSession spark) {
    if (onDatabricks()
        || (hasClass(EXTENSION)
            && spark.conf().get("spark.sql.extensions", "").contains(EXTENSION)
            && !spark.conf().get("spark.sql.catalog.spark_catalog", "builtin").equals("builtin"))) {
      return;
    }

    String line = spark.version().replaceFirst("^(\\d+\\.\\d+).*", "$1");
    String binary =
        scala.util.Properties.versionNumberString().replaceFirst("^(\\d+\\.\\d+).*", "$1");
    String delta =
        line.startsWith("3.")
            ? "delta-spark_" + binary + ":3.3.3"
            : "delta-spark_" + line + "_" + binary + ":4.4.1";
    throw new UserException(
        "A lake needs Delta Lake, which this Spark session lacks. Start Spark with:\n  --packages io.delta:"
            + delta
            + " \\\n  --conf spark.sql.extensions="
            + EXTENSION
            + " \\\n  --conf spark.sql.catalog.spark_catalog="
            + CATALOG);
  }

  private static boolean hasClass(String name) {
    return Thread.currentThread()
            .getContextClassLoader()
            .getResource(name.replace('.', '/') + ".class")
        != null;
  }
}
