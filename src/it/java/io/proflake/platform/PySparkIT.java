package io.proflake.platform;

import static io.proflake.platform.Result.here;
import static org.assertj.core.api.Assertions.assertThat;

import io.proflake.SparkSuite;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** PySpark with our jar and nothing else. */
class PySparkIT extends SparkSuite {
  @ParameterizedTest
  @CsvSource({"THREE, delta-spark_2.12:3.3.3", "FOUR, delta-spark_4.1_2.13:4.4.1"})
  void itReadsDumpsAndIsToldWhatALakeNeeds(Spark spark, String delta, @TempDir Path folder)
      throws Exception {
    Result session =
        Child.run(
            spark.program(
                folder,
                "spark-submit",
                "--jars",
                Programs.JAR,
                Programs.PROJECT.resolve("src/it/python/without_delta.py"),
                Reference.EXAMPLES));

    String query =
        "select job, rank, thread, timer, excl from timers where job like 'examples/%' order by all";
    session.assertSameRowsAs(
        here("sql", "--lake", Reference.get().lake(), "--output", "json", query));
    assertThat(Files.readString(folder.resolve("advice.txt")).replace(" \\\n ", ""))
        .contains("--packages io.delta:" + delta + " " + String.join(" ", Spark.DELTA_SETTINGS));
    assertThat(folder.resolve("lake")).doesNotExist();
  }
}
