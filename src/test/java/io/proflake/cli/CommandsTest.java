package io.proflake.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.proflake.Proflake;
import io.proflake.ProflakeException;
import io.proflake.PublicSurfaceTest;
import io.proflake.SmallWorkSuite;
import io.proflake.analysis.Analyses;
import io.proflake.cli.print.Terminal;
import io.proflake.generate.Apps;
import io.proflake.generate.History;
import io.proflake.generate.TauWriter;
import io.proflake.lake.Lake;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The commands on one lake. The tests that change it come last. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class CommandsTest extends SmallWorkSuite {
  private static final int LAST = Integer.MAX_VALUE;
  private static final String FIRST_SLOW = "plume/" + History.date(12);

  private Path folder;
  private Path dumps;
  private Path lake;
  private Ran firstNight;

  @BeforeAll
  void runTheFirstNight(@TempDir Path temporary) throws IOException {
    folder = temporary;
    dumps = folder.resolve("dumps");
    lake = folder.resolve("lake");
    new History(20, 1, Apps::plume)
        .killed(3)
        .from(12, run -> run.slower(Apps.CHEMISTRY, 1.5).compiler("gcc 99"))
        .writeAmrex(dumps.resolve("plume"));
    TauWriter.writeWithPaths(Apps.tide(1), dumps.resolve("tide"));
    Files.writeString(dumps.resolve("bad.csv"), "timer,excl\nsolve,fast\n");
    firstNight = run("nightly", "--fail-on-regression", dumps);
  }

  private Ran run(Object... args) {
    return Ran.command(Stream.concat(Stream.of(args), Stream.of("--lake", lake)).toArray());
  }

  @Test
  void theDigestOpensWithTheRegressionAndItsCause() {
    assertThat(firstNight.out())
        .startsWith("1 incident with 1 open regression, new tonight.\n")
        .containsSubsequence(
            "New regressions",
            History.date(12) + "-slower: ",
            "slower since " + History.date(12),
            Apps.CHEMISTRY,
            "gcc 99",
            FIRST_SLOW)
        .containsSubsequence(
            "New problems",
            "refused: " + dumps.resolve("bad.csv") + ":2: ",
            "warning: " + dumps.resolve("plume/" + History.date(3)))
        .contains("20 jobs added (19 amrex, 1 tau), 0 already known, 0 partial, 1 refused")
        .endsWith("Report: " + lake + "-report/index.html\n");
    assertThat(folder.resolve("lake-report/index.html")).isNotEmptyFile();
  }

  @Test
  void aReportThatCannotBeWrittenDoesNotCostTheDigest() {
    Ran ran = run("nightly", "--report", dumps.resolve("bad.csv/report"), dumps);

    assertThat(ran.code()).isEqualTo(1);
    assertThat(ran.out())
        .startsWith("1 incident with 1 open regression, none new.\n")
        .containsSubsequence("Still open", Apps.CHEMISTRY)
        .doesNotContain("Report:");
    assertThat(ran.err()).contains("Cannot write the report").doesNotContain("\tat ");
  }

  @Test
  void anExportOrAReportInsideTheLakeIsRefused() {
    assertThat(run("export", lake.resolve("records/out")).err()).contains("outside the lake");
    assertThat(run("report", lake.resolve("records/out")).err()).contains("outside the lake");
    assertThat(lake.resolve("records/out")).doesNotExist();
  }

  @Test
  void aNightWithNothingNewWritesNothingAndRunsFewSparkJobs() throws Exception {
    Map<Path, FileTime> before = filesWritten();

    assertThat(sparkJobs("nightly", dumps)).isBetween(1, 8);
    assertThat(filesWritten()).isEqualTo(before);
    assertThat(sparkJobs("top", FIRST_SLOW)).isBetween(1, 2);
    assertThat(sparkJobs("changes")).isBetween(1, 3);
  }

  @Test
  void aFileThatIsNoDumpRenewsNeitherTheReportNorTheDerivedTable() throws IOException {
    Map<Path, FileTime> before = filesWritten();

    for (String text : List.of("queued\n", "queued\nrunning\n")) {
      Files.writeString(dumps.resolve("batch.out"), text);
      assertThat(run("nightly", dumps).code()).isZero();
    }

    Map<Path, FileTime> after = filesWritten();
    after.entrySet().removeAll(before.entrySet());
    assertThat(after.keySet())
        .isNotEmpty()
        .allMatch(file -> file.equals(lake) || file.toString().startsWith(lake + "/records"));
  }

  @Test
  void theLakeAndItsReportArePassedOverAmongTheDumps() throws IOException {
    Map<Path, FileTime> before = filesWritten();

    assertThat(run("ingest", lake, lake + "-report").code()).isZero();
    assertThat(filesWritten()).isEqualTo(before);
  }

  private int sparkJobs(Object... args) throws TimeoutException {
    String group = UUID.randomUUID().toString();
    spark().sparkContext().setJobGroup(group, "counted", false);
    try {
      assertThat(run(args).code()).isZero();
    } finally {
      spark().sparkContext().clearJobGroup();
    }

    spark().sparkContext().listenerBus().waitUntilEmpty();
    return spark().sparkContext().statusTracker().getJobIdsForGroup(group).length;
  }

  private List<Ran> topAndDiff() {
    return List.of(
        run("top", FIRST_SLOW, "--output", "json"),
        run("diff", "plume/" + History.date(11), FIRST_SLOW, "--output", "json"));
  }

  /** The files of the lake and of its report. */
  private Map<Path, FileTime> filesWritten() throws IOException {
    Map<Path, FileTime> times = new HashMap<>();
    for (Path top : List.of(lake, folder.resolve("lake-report"))) {
      try (Stream<Path> files = Files.walk(top)) {
        for (Path file : files.toList()) {
          times.put(file, Files.getLastModifiedTime(file));
        }
      }
    }

    return times;
  }

  @Test
  @Order(LAST - 1)
  void aDecisionOrAnOptionOutdatesTheReportAndAWrongNameDerivesNothing() throws Exception {
    Analyses analyses = new Analyses(Lake.open(spark(), lake.toString()));
    String shown = analyses.stamp();
    assertThat(analyses.withMinChange(0.1).stamp()).isNotEqualTo(shown);

    List<Ran> fromStoredRows = topAndDiff();
    assertThat(run("forget", "tide").code()).isZero();
    assertThat(topAndDiff()).as("worked out from the records").isEqualTo(fromStoredRows);
    assertThat(analyses.stamp()).isNotEqualTo(shown);

    Map<Path, FileTime> before = filesWritten();
    for (String command : List.of("top", "imbalance", "scaling", "accept")) {
      assertThat(run(command, "mistyped").err()).contains("'mistyped'");
    }

    assertThat(run("compare", "plume", "mistyped").err()).contains("'mistyped'");
    assertThat(run("sweep", "--by", "mistyped").err()).contains("'mistyped'");
    assertThat(filesWritten()).isEqualTo(before);

    Path frontPage = folder.resolve("lake-report/index.html");
    assertThat(frontPage).content().contains("tide");
    assertThat(sparkJobs("nightly", dumps)).isBetween(10, 50);
    assertThat(frontPage).content().doesNotContain("tide");
  }

  @Test
  void anOpenRegressionWinsOverARefusalInTheExitCode() {
    assertThat(firstNight.code()).isEqualTo(4);
  }

  @Test
  void ingestingAgainAddsNothingAndIsNoFailure() throws IOException {
    Ran again = run("ingest", "--output", "json", dumps);

    assertThat(again.code()).isZero();
    JsonNode summary = again.json().get(0);
    assertThat(summary.fieldNames())
        .toIterable()
        .containsExactly(
            "added",
            "replaced",
            "reread",
            "relabelled",
            "known",
            "forgotten",
            "partial",
            "refused",
            "refused_before",
            "warnings",
            "unsettled",
            "passed_over",
            "pattern_missed",
            "labels_kept",
            "newly_skipped",
            "allocations",
            "allocations_updated",
            "listings",
            "added_by_format");
    assertThat(Stream.of("added", "known", "refused_before").map(name -> summary.get(name).asInt()))
        .containsExactly(0, 20, 1);
  }

  @Test
  void peekAndTopAgreeOnAJob() throws IOException {
    List<JsonNode> peeked = Ran.command("peek", "--output", "json", dumps.resolve("tide")).json();
    List<JsonNode> top = run("top", "tide", "--output", "json").json();

    assertThat(top).hasSameSizeAs(peeked).hasSizeGreaterThan(3);
    for (int i = 0; i < top.size(); i++) {
      assertThat(top.get(i).get("timer")).isEqualTo(peeked.get(i).get("timer"));
      for (String column : List.of("time", "share", "calls", "incl", "time_min", "time_max")) {
        assertThat(top.get(i).get(column).doubleValue())
            .isCloseTo(
                peeked.get(i).get(column.replace("time", "excl")).doubleValue(), within(1e-9));
      }
    }
  }

  @Test
  void anAnswerOfSeveralTablesNamesThemInJson() throws IOException {
    List<JsonNode> rows =
        run("diff", "plume/" + History.date(11), FIRST_SLOW, "--output", "json", "--limit", 2)
            .json();

    assertThat(rows.get(0).get("timer").isNull()).isTrue();
    assertThat(rows.get(1).get("timer").asText()).isEqualTo(Apps.CHEMISTRY);
    assertThat(rows.stream().map(row -> row.get("table").asText()).distinct())
        .containsExactly("timers", "params");
  }

  @Test
  void listingsAndChangesAreWordedForPeople() {
    assertThat(run("jobs").out().lines())
        .hasSize(22)
        .first()
        .asString()
        .matches("job +format +app +run_at +wall_time +ranks +status +series");
    assertThat(run("problems").out()).startsWith("refused  " + dumps.resolve("bad.csv") + ":2: ");
    assertThat(run("changes").out())
        .startsWith("open: " + History.date(12) + "-slower\n")
        .contains(Apps.CHEMISTRY, "first after: dumps/" + FIRST_SLOW);
  }

  @Test
  void anAmbiguousJobIsAnsweredWithTheCandidates() {
    Ran ran = run("forget", "plume");

    assertThat(ran.code()).isEqualTo(1);
    assertThat(ran.err())
        .contains("dumps/plume/" + History.date(0), "dumps/plume/" + History.date(1))
        .doesNotContain("\tat ");
  }

  @Test
  void aScriptPrintsEachResultAndStopsAtTheLineThatFails() throws IOException {
    String text =
        "\uFEFF-- a title; no more\r\ncreate or replace temp view n as select count(*) runs from JOBS;\r\nselect * from n;\r\nselect ';' x;\r\nselect * from timer;\r\nselect 5";
    Path script = Files.writeString(folder.resolve("script.sql"), text, StandardCharsets.UTF_16LE);

    Ran ran = run("sql", "-f", script, "--output", "csv");

    assertThat(ran.code()).isEqualTo(1);
    assertThat(ran.out()).isEqualTo("runs\n20\n\nx\n\";\"\n");
    assertThat(ran.err())
        .startsWith(
            "proflake: "
                + script
                + ", the statement at line 5: There is no table `timer`. The lake's tables are: timers, callpaths")
        .hasLineCount(1);
  }

  @Test
  void atAPromptAMistakeDoesNotEndTheSession() {
    Ran ran =
        Ran.typed(
            "selec 1;\nselect exc from timers;\nselect 1 div 0 from range(2);\ncreate temp view jobs as select 1;\nselect 7 n;\n",
            new Terminal(true, false, false, 0),
            "sql",
            "--lake",
            lake);

    assertThat(ran.code()).isZero();
    assertThat(ran.out()).isEqualTo("n\n-\n7\n");
    assertThat(ran.err())
        .containsSubsequence(
            "Syntax error at or near 'selec'",
            "selec 1\n^^^",
            "`exc` cannot be resolved",
            "`excl`",
            "Division by zero",
            "the lake has a table of that name")
        .doesNotContain("\tat ", "Project [");
  }

  @Test
  void nestedValuesAndTimesAreExactInJson() {
    Ran ran =
        run(
            "sql",
            "--output",
            "json",
            "-- nested\nselect array(array(1, null)) a, map(2, date'2026-03-04') m, named_struct('t', timestamp'2026-03-04 05:06:07.000008') s, x'ff' b");

    assertThat(ran.out())
        .isEqualTo(
            "{\"a\":[[1,null]],\"m\":{\"2\":\"2026-03-04\"},\"s\":{\"t\":\"2026-03-04T05:06:07.000008Z\"},\"b\":\"ff\"}\n");
  }

  @Test
  void withoutALakeTheTablesAreEmptyAndNothingIsCreated() {
    Path nowhere = folder.resolve("nowhere");

    Ran counted =
        Ran.command(
            "sql",
            "--lake",
            nowhere,
            "--output",
            "csv",
            "select count(*) n, change_points(array(1d, 1d)) c from changes");

    assertThat(counted.out()).isEqualTo("n,c\n0,[]\n");
    assertThat(counted.err()).startsWith("There is no lake at " + nowhere);
    assertThat(Ran.command("changes", "--lake", nowhere))
        .satisfies(
            ran -> assertThat(ran.code()).isEqualTo(1),
            ran -> assertThat(ran.err()).contains("There is no lake at " + nowhere));
    assertThat(Ran.command("ingest", "--lake", nowhere, folder.resolve("missing")).err())
        .contains("no such file or folder");
    assertThat(nowhere).doesNotExist();
  }

  /** Queries depend on these. A line may gain columns at its end, and nothing else may change. */
  @Test
  void tablesAndColumnsStayAsPublished() throws IOException {
    Proflake opened = Proflake.at(spark(), folder.resolve("none").toString());

    assertThat(
            Analyses.names().stream()
                .map(name -> name + " " + opened.table(name).schema().catalogString()))
        .containsExactlyElementsOf(PublicSurfaceTest.published("tables.txt"));
  }

  @Test
  void theDataSourcesOptionsStayAsPublished() {
    var jobs =
        spark()
            .read()
            .format("proflake")
            .option("table", "jobs")
            .option("profiler", "amrex")
            .option("include", "plume")
            .option("exclude", "*-01-1*")
            .option("pathPattern", "{app}/{night}")
            .option("mode", "PERMISSIVE")
            .load(dumps.toString());

    assertThat(lines(jobs.selectExpr("app", "format", "params['night'] like '%-01-1%'").distinct()))
        .containsExactly("plume|amrex|false");
    assertThatThrownBy(
            () ->
                spark()
                    .read()
                    .format("proflake")
                    .option("mode", "FAILFAST")
                    .load(dumps.toString())
                    .count())
        .hasStackTraceContaining("bad.csv:2");
  }

  @Test
  @Order(LAST)
  void viewsFollowTheChangesMadeThroughTheApi() throws IOException {
    Proflake opened = Proflake.open(spark(), lake.toString());
    assertThat(lines(spark().sql("select state from changes"))).containsExactly("open");

    assertThat(opened.accept(FIRST_SLOW)).startsWith("dumps/" + FIRST_SLOW);
    assertThat(lines(spark().sql("select state from changes"))).containsExactly("accepted");

    Path more = Files.writeString(dumps.resolve("more.csv"), "timer,excl\nsolve,2.5\n");
    assertThat(opened.ingest(more.toString()).jobs()).containsExactly("dumps/more.csv");
    assertThat(lines(spark().sql("select excl from timer_stats where job like '%more%'")))
        .containsExactly("2.5");

    assertThatThrownBy(() -> opened.top("nothing"))
        .isInstanceOf(ProflakeException.class)
        .hasMessageContaining("nothing");
    assertThat(spark().sparkContext().isStopped()).isFalse();
  }
}
