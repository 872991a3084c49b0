package io.proflake.platform;

import static io.proflake.platform.Programs.PROJECT;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The real Spark installations, which conda-forge's pyspark brings. */
enum Spark {
  THREE("spark3", "2.12", "delta-spark_2.12"),
  FOUR("spark4", "2.13", "delta-spark_4.1_2.13");

  static final List<String> DELTA_SETTINGS =
      List.of(
          "--conf",
          "spark.sql.extensions=io.delta.sql.DeltaSparkSessionExtension",
          "--conf",
          "spark.sql.catalog.spark_catalog=org.apache.spark.sql.delta.catalog.DeltaCatalog");

  /** Local unless a later --master says otherwise, on loopback, and with few tasks. */
  private static final List<String> SMALL =
      List.of(
          "--master",
          "local[2]",
          "--driver-java-options",
          Programs.BRIEF_JVM,
          "--conf",
          "spark.ui.enabled=false",
          "--conf",
          "spark.driver.host=127.0.0.1",
          "--conf",
          "spark.driver.bindAddress=127.0.0.1",
          "--conf",
          "spark.sql.session.timeZone=UTC",
          "--conf",
          "spark.sql.shuffle.partitions=2",
          "--conf",
          "spark.databricks.delta.snapshotPartitions=1");

  private final String environment;
  private final String scala;
  private final String delta;

  Spark(String environment, String scala, String delta) {
    this.environment = environment;
    this.scala = scala;
    this.delta = delta;
  }

  /** The jar by spark-submit, through {@code scripts/submit}. */
  ProcessBuilder submit(Path folder, List<String> options, Object... arguments) {
    ProcessBuilder command =
        command(folder, PROJECT.resolve("scripts/submit"), SMALL, options, "--", arguments);
    command.environment().put("PROFLAKE_DELTA", deltaJars());
    return command;
  }

  /** One of Spark's own programs, with nothing of ours or Delta's unless the arguments add it. */
  ProcessBuilder program(Path folder, String name, Object... arguments) {
    return command(folder, home().resolve("bin").resolve(name), SMALL, arguments);
  }

  String deltaJars() {
    Path folder = PROJECT.resolve("target/delta").resolve(environment);
    return folder.resolve(delta + ".jar") + "," + folder.resolve("delta-storage.jar");
  }

  private Path home() {
    return Programs.installed(environment + "/lib/python3.11/site-packages/pyspark");
  }

  private ProcessBuilder command(Path folder, Object... words) {
    ProcessBuilder command = new ProcessBuilder(Programs.words(words)).directory(folder.toFile());
    command
        .environment()
        .putAll(
            Map.of(
                "SPARK_HOME",
                home().toString(),
                "SPARK_SCALA_VERSION",
                scala,
                "SPARK_LOCAL_IP",
                "127.0.0.1",
                "SPARK_LOCAL_HOSTNAME",
                "127.0.0.1",
                "SPARK_LOCAL_DIRS",
                folder.toString(),
                "PYSPARK_PYTHON",
                Programs.installed(environment + "/bin/python").toString()));
    return command;
  }
}
