package io.proflake.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import io.proflake.Answer;
import io.proflake.Dumps;
import io.proflake.Peek;
import io.proflake.Proflake;
import io.proflake.SmallWorkSuite;
import io.proflake.analysis.Shown;
import io.proflake.format.Parsed;
import io.proflake.generate.AmrexWriter;
import io.proflake.generate.MadeRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands give one figure for a timer, and say what it rests on, whatever the format. */
class OneFigureIT extends SmallWorkSuite {
  private static final List<String> FIGURES =
      List.of(
          "excl",
          "share",
          "calls",
          "incl",
          "excl_min",
          "excl_max",
          "incl_min",
          "incl_max",
          "active_ranks",
          "measure");

  /** Just under the deepest call path that a dump may have. */
  private static final int DEEP = 1990;

  private Path location;
  private Proflake lake;
  private Dumps dumps;
  private List<Row> stats;

  @BeforeAll
  void ingestAllFixtures(@TempDir Path folder) throws IOException {
    Path made = folder.resolve("made");
    AmrexWriter.write(run().timer(MadeRun.ROOT, "Other", 9, 0.126), made.resolve("lumped.log"));
    AmrexWriter.write(
        run().timer(MadeRun.ROOT, "regrid", 1, 0.777).timer(MadeRun.ROOT, "plot", 50, 0.5),
        made.resolve("listed.log"));
    Parsed.write(
        made,
        Map.of(
            "gaps.csv",
            "rank,timer,excl,incl\n0,solve,9,10\n1,solve,,2\n0,io,1,1\n1,io,1,1\n",
            "deep.csv",
            IntStream.range(1, DEEP)
                .mapToObj(level -> "f" + level + ",f" + (level - 1) + "," + (DEEP - level) + "\n")
                .collect(Collectors.joining("", "timer,parent,incl\nf0,," + DEEP + "\n", ""))));
    dumps = Dumps.at(List.of(Parsed.fixturePath("").toString(), made.toString()));
    location = folder.resolve("lake");
    lake = Proflake.at(spark(), location.toString());
    lake.ingest(dumps);
    stats = lake.table("timer_stats").collectAsList();
  }

  private static MadeRun run() {
    return new MadeRun("made", 1).noise(0).timer(MadeRun.ROOT, "solve", 1, 10);
  }

  private Ran run(Object... args) {
    return Ran.command(Stream.concat(Stream.of(args), Stream.of("--lake", location)).toArray());
  }

  /** peek has its own arithmetic in Java, which must give what the SQL gives. */
  @Test
  void peekAndTimerStatsAgreeOnEveryFixture() {
    Peek peek = Proflake.peek(dumps);
    Map<String, Map<Object, Map<String, Object>>> peeked = new HashMap<>();
    for (Row row : stats) {
      Map<String, Object> line =
          peeked
              .computeIfAbsent(row.getAs("job"), job -> byTimer(peek.timers(job)))
              .get(row.<String>getAs("timer"));
      for (String figure : FIGURES) {
        assertThat(rounded(line.get(figure)))
            .as("%s of %s", figure, row)
            .isEqualTo(rounded(row.getAs(figure)));
      }
    }

    assertThat(peeked).hasSizeGreaterThan(Dumps.formats().size());
    assertThat(stats)
        .filteredOn(row -> row.getAs("excl") != null && row.getAs("incl") != null)
        .allMatch(row -> row.<Double>getAs("excl") <= 1.001 * row.<Double>getAs("incl"));
  }

  @Test
  void topAndTimerStatsAgreeOnEveryFixture() {
    Map<String, List<Row>> byJob =
        stats.stream().collect(Collectors.groupingBy(row -> row.getAs("job")));
    byJob.forEach(
        (job, timers) -> {
          Map<String, Row> top =
              lake.top(job).collectAsList().stream()
                  .collect(Collectors.toMap(row -> row.getAs("timer"), row -> row));
          for (Row timer : timers) {
            Row shown = top.get(timer.<String>getAs("timer"));
            if (shown.getAs("time") != null && !isOutermost(timer)) {
              assertThat(shown.<Double>getAs("time"))
                  .as("%s", timer)
                  .isIn(timer.getAs("excl"), timer.getAs("incl"));
            }

            assertThat(shown.<Double>getAs("incl")).isEqualTo(timer.getAs("incl"));
            assertThat(shown.<Double>getAs("calls")).isEqualTo(timer.getAs("calls"));
          }
        });
  }

  /** Such a timer's time is divided among its samples, if it has any. */
  private static boolean isOutermost(Row timer) {
    return timer.<String>getAs("timer").startsWith(".TAU");
  }

  @Test
  void aTimerThatTheOtherRunLumpedIsRankedByItsLeastChange() {
    assertThat(run("diff", "lumped.log", "listed.log").out())
        .containsSubsequence("at least +651 ms", "plot")
        .doesNotContain("total time");
  }

  @Test
  void imbalanceTakesInclusiveExtremesWhereThereAreNoOthers() throws IOException {
    Ran ran = run("imbalance", "spot/kiln.cali", "--output", "json");

    assertThat(ran.code()).as(ran.err()).isZero();
    assertThat(ran.json().get(0).get("saving").asDouble()).isPositive();
    assertThat(ran.err()).contains("extremes only of inclusive times");
  }

  @Test
  void theSumOfAGpusWorkIsNotCalledTheRunTime() {
    assertThat(run("top", "nsys/csv-files").err())
        .contains("does not say how long the run took", "GPU time");
    assertThat(run("diff", "nsys/csv-files", "nsys/old-titles").out()).contains("GPU time");
  }

  @Test
  void aCodeThatPrintsOneRankHasAnUnknownSpread() {
    Answer top = lake.answers().top("fixtures/vasp");

    assertThat(Shown.rows(top.table("timers"), "time_min, time_max, slowest_rank, active_ranks"))
        .containsOnly("null|null|null|null");
    assertThat(top.notes()).singleElement().asString().contains("spread over the ranks is unknown");
  }

  @Test
  void aTimerOfSomeRanksSaysHowManyRanIt() {
    Ran ran = run("top", "gromacs/pme-ranks");

    assertThat(ran.out()).containsPattern("PME mesh +15.00 s .* 1 +60.00 s");
    assertThat(ran.err()).containsPattern("Only \\d of 4 ranks ran");
    assertThat(lake.answers().paths("gromacs/pme-ranks", 40).notes())
        .anyMatch(note -> note.contains("are parts of it"));
  }

  @Test
  void imbalanceTakesASummarysSpreadAmongTheRanksThatRanATimer() {
    assertThat(
            Shown.rows(
                lake.imbalance("gptl/cime").filter("timer = 's:ice drift'"),
                "saving, mean, min, max, culprit_rank, active_ranks"))
        .containsExactly("2|32|30|34|7|4");
  }

  @Test
  void maximaRankBesideTheOtherTimersAndGiveNoMean() {
    Answer top = lake.answers().top("petsc/stages");
    List<Row> timers = top.table("timers").collectAsList();

    assertThat(timers.stream().map(row -> row.<String>getAs("measure")))
        .containsSubsequence("max incl", "excl");
    assertThat(top.notes()).anyMatch(note -> note.contains("maxima over the ranks, not means"));
    assertThat(Shown.rows(lake.imbalance("petsc/stages"), "saving, mean, min <= max"))
        .containsOnly("null|null|true");
  }

  @Test
  void usageListsInclusiveTimersAndStillAddsUp() {
    Row usage =
        lake.table("usage")
            .selectExpr("sum(core_hours)", "sum(if(timer = 'MatMult', incl_core_hours, 0))")
            .first();
    double all = lake.table("job_stats").selectExpr("sum(core_hours)").first().getDouble(0);

    assertThat(usage.getDouble(0)).isCloseTo(all, withinPercentage(1e-4));
    assertThat(usage.getDouble(1)).isPositive();
  }

  @Test
  void theDeepestCallTreeIsListedWhole() throws IOException {
    List<JsonNode> paths =
        run("top", "deep.csv", "--paths", "--limit", 0, "--output", "json").json();

    assertThat(paths).hasSize(DEEP);
    assertThat(paths.get(DEEP - 1).get("depth").asInt()).isEqualTo(DEEP);
  }

  private static Map<Object, Map<String, Object>> byTimer(List<Map<String, Object>> timers) {
    return timers.stream().collect(Collectors.toMap(each -> each.get("timer"), each -> each));
  }

  private static Object rounded(Object figure) {
    return figure instanceof Double number ? (Object) number.floatValue() : figure;
  }
}
