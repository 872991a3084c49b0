package io.proflake.lake;

import static io.proflake.Made.amrex;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;
import static org.assertj.core.api.Assertions.assertThat;

import io.proflake.Proflake;
import io.proflake.SparkSuite;
import io.proflake.format.Parsed;
import io.proflake.lake.delta.DeltaStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.delta.storage.DelegatingLogStore;
import org.apache.spark.sql.delta.storage.LogStoreAdaptor;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A lake shares its Spark session with the user's other work. */
class UserSessionTest extends SparkSuite {
  private static final String MODE = "spark.sql.sources.partitionOverwriteMode";
  private static final CountDownLatch WRITING = new CountDownLatch(1);
  private static final CountDownLatch MAY_FINISH = new CountDownLatch(1);

  private Path folder;

  @BeforeAll
  void ingest(@TempDir Path temporary) throws IOException {
    folder = temporary;
    Parsed.write(folder, Map.of("runs/a.log", amrex(1)));
    Proflake.at(spark(), folder + "/lake").ingest(folder + "/runs");
  }

  @Test
  void aWriteOnAnotherThreadChangesNoSettingAndBlocksNoRead() throws Exception {
    spark().conf().set(MODE, "dynamic");
    try {
      Object settings = spark().conf().getAll();
      DeltaStore store = Lake.open(spark(), folder + "/lake").store("other");
      Dataset<Row> slow =
          spark()
              .range(0, 1, 1, 1)
              .select(
                  udf((UDF1<Long, String>) id -> pause(), DataTypes.StringType)
                      .apply(col("id"))
                      .as("kind"),
                  col("id"));
      CompletableFuture<Optional<DeltaStore.Version>> write =
          CompletableFuture.supplyAsync(
              () -> store.append(slow, "slow", null), work -> new Thread(work).start());
      assertThat(WRITING.await(2, TimeUnit.MINUTES)).isTrue();

      assertThat((Object) spark().conf().getAll()).isEqualTo(settings);
      assertThat(Proflake.at(spark(), folder + "/lake").table("jobs").collectAsList()).hasSize(1);
      assertThat(write).isNotDone();

      MAY_FINISH.countDown();
      assertThat(write.get()).isPresent();
      assertThat((Object) spark().conf().getAll()).isEqualTo(settings);
    } finally {
      MAY_FINISH.countDown();
      spark().conf().unset(MODE);
    }
  }

  @Test
  void aTableThatTheUserOpenedFirstIsStillCommittedByHardLink() {
    String records = "file:" + folder + "/lake/records";
    DeltaLog.clearCache();
    assertThat(spark().read().format("delta").load(records).columns()).contains("kind");
    assertThat(logStoreOf(records)).isNotInstanceOf(HardLinkLogStore.class);

    Lake.open(spark(), folder + "/lake").set("some", 1);

    assertThat(logStoreOf(records)).isInstanceOf(HardLinkLogStore.class);
  }

  private Object logStoreOf(String table) {
    DeltaLog log = DeltaLog.forTable(spark(), table);
    return ((LogStoreAdaptor) ((DelegatingLogStore) log.store()).getDelegate(log.logPath()))
        .logStoreImpl();
  }

  @Test
  void sqlSeesTheUsersViewsAndReplacesOnlyOurs() {
    SparkSession session = spark().newSession();
    session.sql("select 'mine' as owner").createOrReplaceTempView("usage");
    Proflake lake = Proflake.at(session, folder + "/lake");

    assertThat(lines(Proflake.at(session, folder + "/none").sql("select job from jobs"))).isEmpty();
    assertThat(lines(lake.sql("select 'usage', owner, job from usage, jobs")))
        .containsExactly("usage|mine|runs/a.log");
    assertThat(lines(session.table("usage"))).containsExactly("mine");
  }

  private static String pause() throws InterruptedException {
    WRITING.countDown();
    return String.valueOf(MAY_FINISH.await(1, TimeUnit.MINUTES));
  }
}
