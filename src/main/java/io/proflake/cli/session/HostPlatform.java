package io.proflake.cli.session;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What started this JVM: the launcher, spark-submit or Databricks. */
public final class HostPlatform {
  private HostPlatform() {}

  /** The launcher's folder of settings, or null if the launcher did not start it. */
  public static @Nullable Path conf() {
    String folder = System.getProperty("proflake.conf");
    return folder == null ? null : Path.of(folder);
  }

  /** How much the launcher found that the command has to read: small, medium or large. */
  static String workSize() {
    return System.getProperty("proflake.work", "large");
  }

  /** Whether spark-submit started it, directly or through a cluster manager. */
  static boolean isSubmitted() {
    return System.getProperty("spark.submit.deployMode") != null;
  }

  /** Whether it is a YARN application master, which takes any System.exit for a failure. */
  public static boolean isYarnCluster() {
    return "yarn".equals(System.getProperty("spark.master"))
        && "cluster".equals(System.getProperty("spark.submit.deployMode"));
  }

  /** On Databricks the JVM and its session belong to the cluster, and outlive the command. */
  public static boolean isDatabricks() {
    return System.getenv("DATABRICKS_RUNTIME_VERSION") != null;
  }
}
