package io.proflake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.proflake.SmallWorkSuite;
import io.proflake.generate.AmrexWriter;
import io.proflake.generate.Apps;
import io.proflake.generate.Centre;
import io.proflake.lake.Lake;
import io.proflake.lake.ingest.Ingest;
import io.proflake.lake.ingest.IngestRequest;
import io.proflake.lake.ingest.IngestSummary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** A made-up centre's logs and Slurm's accounting, in one lake. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class CentreIT extends SmallWorkSuite {
  private static final String HEADING =
      "Cluster|JobID|User|State|Start|End|NNodes|AllocCPUS|NodeList|MaxRSS|WorkDir\n";

  private Path folder;
  private Path dumps;
  private Ran first;

  @BeforeAll
  void ingest(@TempDir Path scratch) throws IOException {
    folder = scratch;
    dumps = folder.resolve("dumps");
    Centre.write(dumps);
    StringBuilder nights = new StringBuilder("series,started_at,ranks,timer,incl\n");
    StringBuilder listing = new StringBuilder(HEADING);
    for (int night = 0; night < 20; night++) {
      LocalDate day = LocalDate.of(2026, 1, 1).plusDays(night);
      nights.append(
          "nightly," + day + "T01:01,4,all," + (night % 4 == 1 ? 130 : 100 + 0.1 * night) + "\n");
      listing.append(
          row(
              "heron",
              100 + night,
              "COMPLETED",
              day + "T01:00:00",
              day + "T01:03:00",
              "n" + night % 4,
              dumps.resolve("nightly")));
    }

    write("nightly/results.csv", nights + "nightly,2026-01-25T01:01,4,all,100\n");
    AmrexWriter.write(Apps.plume(1, 4).undated(), dumps.resolve("reused/slurm-7.out"));
    AmrexWriter.write(Apps.plume(2, 4).undated(), dumps.resolve("echoed/run.log"));
    write("echoed/run.log", "SLURM_JOB_ID=8\n" + Files.readString(dumps.resolve("echoed/run.log")));
    write(
        "more.txt",
        listing
            + row(
                "heron", 7, "COMPLETED", "2026-03-01T00:00:00", "2026-03-01T02:00:00", "n9", folder)
            + row("heron", 8, "RUNNING", "2026-03-01T00:00:00", "Unknown", "n9", folder));
    first = run("ingest", dumps);
  }

  @Test
  @Order(1)
  void aJobTakesFromItsAllocationWhatItsDumpLacks() {
    assertThat(first.toString())
        .contains(
            "35 allocations added", "no TinyProfiler report. Its batch job reached its time limit");
    assertThat(
            rows(
                "select allocation, machine, nodes, run_at_source, unix_seconds(run_at), params.user, params.account from jobs where job like '%4103.out'"))
        .containsExactly("4103,heron,2,allocation,1770937200,user1,fire");
    assertThat(
            rows(
                "select metric, bigint(value) from metrics where job like '%4103.out' union all select host, 0 from hosts where job like '%4103.out'"))
        .containsExactlyInAnyOrder(
            "peak_memory,1024000000", "energy,1763200", "heron01,0", "heron02,0");
  }

  @Test
  @Order(2)
  void aDatedRunIsTiedByItsFolderAndTimeAndItsSlowNodeIsNamed() {
    assertThat(
            rows("select count(*), count(distinct allocation) from jobs where series = 'nightly'"))
        .containsExactly("21,20");
    assertThat(rows("select host, slow_jobs from slow_hosts")).containsExactly("n1,5");
  }

  @Test
  @Order(3)
  void eachJobCountsOnceWithItsLargestLoss() {
    assertThat(
            rows(
                "select kind, allocation, int(lost_core_hours) from waste where allocation like '41__' order by 3 desc, 2"))
        .satisfies(rows -> assertThat(rows.get(0)).isEqualTo("failed,4111,512"))
        .extracting(row -> row.replaceFirst(",\\d+$", ""))
        .containsExactlyInAnyOrder(
            "failed,4111",
            "outlier,4104",
            "idle,4110",
            "past_scaling,4106",
            "past_scaling,4107",
            "past_scaling,4108",
            "failed,4112");
    assertThat(
            run("waste", "--where", "account=smoke", "--group-by", "kind", "--output", "csv")
                .out()
                .lines()
                .skip(1))
        .extracting(row -> row.replaceFirst("\\..*", ""))
        .containsExactly("idle,1,129", "failed,1,42");
    Ran usage = run("usage", "--where", "account=fire", "--group-by", "nodes", "--output", "csv");
    assertThat(usage.out()).startsWith("nodes,jobs,core_hours,share,node_hours\n2,3,");
    assertThat(usage.err())
        .containsPattern("Timers explain 5\\d% of the 1,... allocated core-hours");
  }

  @Test
  @Order(4)
  void aLaterListingEndsARunningJobAndUndoesATieThatIsNoLongerSure() throws IOException {
    String query =
        "select allocation, machine, params.user, run_at_source, (select count(*) from hosts h where h.job = j.job) from jobs j where job like '%reused%' or job like '%echoed%'";
    assertThat(rows(query))
        .containsExactlyInAnyOrder("7,heron,user3,allocation,1", "8,heron,user3,allocation,1");
    write(
        "later.txt",
        HEADING
            + row(
                "heron", 8, "COMPLETED", "2026-03-01T00:00:00", "2026-03-01T02:00:00", "n9", folder)
            + row("heron", 8, "RUNNING", "2026-03-01T00:00:00", "Unknown", "n9", folder)
            + row("heron", 7, "RUNNING", "2026-03-01T00:00:00", "Unknown", "n9", folder)
            + row(
                "egret",
                7,
                "COMPLETED",
                "2026-04-01T00:00:00",
                "2026-04-01T02:00:00",
                "n9",
                folder));

    // As if it were killed after its first commit, before the ties are stored.
    IngestSummary later =
        Ingest.into(Lake.open(spark(), folder + "/lake"), IngestRequest.of(dumps.toString()));
    assertThat(later.count(IngestSummary.Count.ALLOCATIONS)).isOne();
    assertThat(later.count(IngestSummary.Count.ALLOCATIONS_UPDATED)).isOne();
    assertThat(rows(query))
        .containsExactlyInAnyOrder(",,,modified,0", "8,heron,user3,allocation,1");

    assertThat(run("ingest", dumps).code()).isZero();
    assertThat(rows(query))
        .containsExactlyInAnyOrder(",,,modified,0", "8,heron,user3,allocation,1");
    assertThat(rows("select allocation, state from allocations where id in ('7', '8')"))
        .containsExactlyInAnyOrder(
            "7,COMPLETED", "8,COMPLETED", "7@egret/2026-04-01T00:00:00,COMPLETED");
  }

  private static String row(
      String cluster, int id, String state, String start, String end, String host, Path workDir) {
    return String.join(
        "|", cluster, "" + id, "user3", state, start, end, "1", "4", host, "", workDir + "\n");
  }

  private void write(String file, String text) throws IOException {
    Files.createDirectories(dumps.resolve(file).getParent());
    Files.writeString(dumps.resolve(file), text);
  }

  private List<String> rows(String query) {
    Ran ran = run("sql", "--output", "csv", query);
    assertThat(ran.code()).as(ran.toString()).isZero();
    return ran.out().lines().skip(1).toList();
  }

  private Ran run(Object... args) {
    return Ran.command(
        Stream.concat(Stream.of(args), Stream.of("--lake", folder.resolve("lake"))).toArray());
  }
}
