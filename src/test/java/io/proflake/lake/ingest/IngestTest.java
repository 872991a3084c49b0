package io.proflake.lake.ingest;

import static io.proflake.Made.amrex;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.proflake.Made;
import io.proflake.SparkSuite;
import io.proflake.format.Parsed;
import io.proflake.format.Problem;
import io.proflake.lake.Bookkeeping;
import io.proflake.lake.Lake;
import io.proflake.lake.Snapshot;
import io.proflake.lake.ingest.IngestSummary.Count;
import io.proflake.lake.records.RecordsLayout;
import io.proflake.model.Table;
import io.proflake.scan.options.ScanOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IngestTest extends SparkSuite {
  private Path runs;
  private Path home;
  private Lake lake;

  @BeforeEach
  void open(@TempDir Path folder) {
    runs = folder.resolve("runs");
    home = folder.resolve("my lake [1] 100%");
    lake = Lake.open(spark(), home.toString());
  }

  @Test
  void labelsWinInOrderAndStayUntilRestated() throws IOException {
    write(
        Map.of(
            "wave/small/2026-03-04/a.log",
            amrex(1),
            "wave/proflake.properties",
            "case=file\ncompiler=gcc\n"));
    Ingest.into(
        lake,
        request(
            new ScanOptions(
                null,
                List.of(),
                List.of(),
                "{app}/{case}/{started_at}",
                Map.of("compiler", "clang"))));
    String labelled =
        lines(lake.snapshot().jobsWithRevisions().select("job", "measurements")).get(0);
    Files.delete(runs.resolve("wave/proflake.properties"));

    IngestSummary relabel =
        Ingest.into(
            lake,
            request(
                new ScanOptions(null, List.of(), List.of(), null, Map.of("series", "it's mine"))));

    assertThat(relabel.count(Count.RELABELLED)).isEqualTo(1);
    assertThat(
            lines(
                lake.snapshot()
                    .table(Table.JOBS)
                    .selectExpr(
                        "app",
                        "params.case",
                        "params.compiler",
                        "series",
                        "string(run_at)",
                        "run_at_source")))
        .containsExactly("wave|file|clang|it's mine|2026-03-04 00:00:00|started_at");
    assertThat(lines(lake.snapshot().jobsWithRevisions().select("job", "measurements")))
        .containsExactly(labelled);
    assertThat(Ingest.into(lake, request(ScanOptions.DEFAULT)).count(Count.COMMITS)).isZero();
  }

  @Test
  void aDumpThatChangesMeanwhileIsReportedAndTriedAgain() throws IOException {
    write(
        Map.of(
            "good.log",
            amrex(1),
            "vanishes.log",
            amrex(2),
            "grows.log",
            amrex(3),
            "rewritten.log",
            amrex(4)));
    Progress afterListing =
        Interruption.once(
            "Opening",
            () -> {
              Files.move(runs.resolve("vanishes.log"), runs.resolveSibling("aside"));
              write(Map.of("grows.log", amrex(3) + "more\n"));
            });
    Progress afterSurvey =
        Interruption.once("Writing", () -> write(Map.of("rewritten.log", amrex(5))));

    IngestSummary summary =
        Ingest.into(
            lake,
            request(
                (task, done, total) -> {
                  afterListing.update(task, done, total);
                  afterSurvey.update(task, done, total);
                }));

    assertThat(summary.jobs()).containsExactly("runs/good.log");
    assertThat(summary.problems())
        .extracting(Problem::message)
        .hasSize(3)
        .allMatch(message -> message.contains("tries it again"));
    Files.move(runs.resolveSibling("aside"), runs.resolve("vanishes.log"));
    Ingest.into(lake, request(Progress.NONE));
    assertThat(seconds()).containsExactly("1.0", "2.0", "3.0", "5.0");
    assertThat(lake.snapshot().table(Table.PROBLEMS).collectAsList()).isEmpty();
  }

  @Test
  void anIngestThatLosesARaceLooksAgain() throws IOException {
    write(Map.of("a.log", amrex(1), "b.log", amrex(2)));
    Progress rival =
        Interruption.once("Writing", () -> Ingest.into(lake, IngestRequest.of(runs + "/a.log")));

    IngestSummary summary = Ingest.into(lake, request(rival));

    assertThat(seconds()).containsExactly("1.0", "2.0");
    assertThat(summary.jobs()).containsExactly("runs/b.log");
  }

  /** The other tests of job identity use the lake in memory. */
  @Test
  void deltaEndsUpWithTheJobsOfTheLakeInMemory() throws IOException {
    MemoryLake memory = new MemoryLake();
    ChangingDumps dumps = new ChangingDumps(runs);
    dumps.writeFirstState();
    Ingest.into(lake, request(Progress.NONE));
    lake.forget(ChangingDumps.FORGOTTEN);
    memory.ingest(runs);
    memory.forget(ChangingDumps.FORGOTTEN);

    dumps.change();
    Ingest.into(lake, request(Progress.NONE));
    memory.ingest(runs);

    Snapshot now = lake.snapshot();
    Dataset<Row> solve =
        now.table(Table.TIMERS).where("timer = 'solve'").groupBy("job").sum("excl");
    assertThat(
            lines(
                now.table(Table.JOBS)
                    .join(solve, new String[] {"job"}, "full")
                    .select("job", "status", "sum(excl)")))
        .containsExactlyInAnyOrderElementsOf(memory.described());
    assertThat(now.table(Table.PROBLEMS).count()).isEqualTo(memory.problems().size());
  }

  @Test
  void ingestWorksAfterARestoreAndMaintenanceRemovesWhatWasForgotten() throws IOException {
    write(Map.of("a.log", amrex(1)));
    Ingest.into(lake, request(Progress.NONE));
    write(Map.of("b.log", amrex(2)));
    Ingest.into(lake, request(Progress.NONE));
    String records = "delta.`" + home.resolve("records") + "`";
    spark().sql("restore table " + records + " to version as of 0");

    assertThat(Ingest.into(lake, request(Progress.NONE)).jobs()).containsExactly("runs/b.log");

    lake.forget("runs/a.log");
    lake.maintain();
    assertThat(jobsOnDisk()).contains("runs/a.log");
    spark()
        .sql(
            "alter table "
                + records
                + " set tblproperties ('delta.deletedFileRetentionDuration' = 'interval 0 hours')");
    lake.maintain();
    assertThat(jobsOnDisk()).containsExactly("runs/b.log");
    assertThat(SparkEnv.get().conf().contains("spark.delta.logStore.file.impl")).isFalse();
  }

  @Test
  void anOldLakeIsVacuumedOnlyWhenAFileHasExpired() throws IOException {
    write(Map.of("a.log", amrex(1), "b.log", amrex(2)));
    Ingest.into(lake, request(Progress.NONE));
    lake.forget("runs/a.log");
    FileTime longAgo = FileTime.from(Instant.now().minus(Duration.ofDays(8)));
    try (Stream<Path> files = Files.walk(home)) {
      for (Path file : files.toList()) {
        Files.setLastModifiedTime(file, longAgo);
      }
    }

    lake.maintain();
    assertThat(lake.snapshot().version()).as("the old files were in use until today").isOne();

    Path ofKilledWrite = Files.createFile(home.resolve("records/kind=timers/part-9.parquet"));
    Files.setLastModifiedTime(ofKilledWrite, longAgo);
    lake.maintain();
    assertThat(ofKilledWrite).doesNotExist();
    assertThat(seconds()).containsExactly("2.0");
  }

  @Test
  void aRecordOfManyRunsIsOnlyCountedUntilItIsAskedFor() throws IOException {
    write(Map.of("a.log", IntStream.range(1, 31).mapToObj(Made::amrex).collect(joining())));
    Ingest.into(lake, request(Progress.NONE));
    List<String> ids =
        lines(
            spark()
                .read()
                .option("__globPaths__", false)
                .parquet(home + "/records/kind=examined")
                .select("label"));

    assertThat(lake.snapshot().index().taskRecords(ids, 29).runsOfLarger().values())
        .containsExactly(30);
    assertThat(lake.snapshot().index().taskRecords(ids, 30).records().values())
        .singleElement()
        .satisfies(record -> assertThat(record.runs()).hasSize(30));
  }

  @Test
  void tenCommitsAreCompactedOnce() throws IOException {
    for (int night = 1; night <= 10; night++) {
      lake.snapshot()
          .append(
              spark()
                  .createDataFrame(
                      List.of(RecordsLayout.accepted("job" + night, null)), RecordsLayout.SCHEMA),
              "accept");
    }

    lake.maintain();
    lake.maintain();

    assertThat(lake.snapshot().version()).isEqualTo(10);
    assertThat(Bookkeeping.acceptances(lake.snapshot()).inputFiles()).hasSize(1);
    assertThat(Bookkeeping.acceptances(lake.snapshot()).count()).isEqualTo(10);
  }

  @Test
  void aDumpThatHasNotSettledIsLeftAndNothingIsCreated() throws IOException {
    write(Map.of("a.log", amrex(1)));
    IngestSummary summary =
        Ingest.into(
            lake,
            new IngestRequest(
                List.of(runs.toString()),
                ScanOptions.DEFAULT,
                false,
                Duration.ofMinutes(10),
                Progress.NONE));
    assertThat(summary.count(Count.UNSETTLED)).isEqualTo(1);
    assertThat(home).doesNotExist();
    assertThat(lake.snapshot().table(Table.TIMERS).columns()).startsWith("job", "rank", "timer");
  }

  @Test
  void aMissingPathChangesNothing() throws IOException {
    write(Map.of("a.log", amrex(1)));
    assertThatThrownBy(() -> Ingest.into(lake, IngestRequest.of(runs.toString(), "/no/such")))
        .hasMessage("Cannot read /no/such: no such file or folder.");
    assertThat(home).doesNotExist();
  }

  @Test
  void anotherFolderIsRefusedAsALake() throws IOException {
    write(Map.of("thesis.tex", ""));
    assertThatThrownBy(() -> Lake.open(spark(), runs.toString()))
        .hasMessageContaining("it holds other things, such as thesis.tex");
  }

  private List<String> jobsOnDisk() throws IOException {
    Path copy = Files.createTempDirectory(runs.getParent(), "copy");
    try (Stream<Path> files = Files.list(home.resolve("records/kind=timers"))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".parquet")).toList()) {
        Files.copy(file, copy.resolve(file.getFileName()));
      }
    }

    return lines(spark().read().schema("job string").parquet(copy.toString()));
  }

  private List<String> seconds() {
    return lines(lake.snapshot().table(Table.TIMERS).select("excl")).stream().sorted().toList();
  }

  private IngestRequest request(ScanOptions options) {
    return new IngestRequest(
        List.of(runs.toString()), options, false, Duration.ZERO, Progress.NONE);
  }

  private IngestRequest request(Progress progress) {
    return new IngestRequest(
        List.of(runs.toString()), ScanOptions.DEFAULT, false, Duration.ZERO, progress);
  }

  private void write(Map<String, String> files) throws IOException {
    Parsed.write(runs, files);
  }
}
