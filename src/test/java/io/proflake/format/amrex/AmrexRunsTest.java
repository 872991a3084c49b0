package io.proflake.format.amrex;

import static io.proflake.format.amrex.Logs.END;
import static io.proflake.format.amrex.Logs.START;
import static io.proflake.format.amrex.Logs.parse;
import static io.proflake.format.amrex.Logs.report;
import static io.proflake.format.amrex.Logs.row;
import static io.proflake.format.amrex.Logs.tables;
import static io.proflake.format.amrex.Logs.total;
import static io.proflake.model.Table.MEMORY;
import static io.proflake.model.Table.TIMERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.MAP;

import io.proflake.format.Parsed;
import io.proflake.format.Problem;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AmrexRunsTest {
  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void aProblemFarIntoALogNamesItsLineWhateverEndsTheLines(String lineEnd) {
    String log = "step done\n".repeat(50_000) + "AMReX (24.01) initialized\n";

    assertThat(parse(log.replace("\n", lineEnd)).problems())
        .singleElement()
        .returns(50_001L, Problem::line);
  }

  @ParameterizedTest
  @ValueSource(strings = {"amrex/gpu", "amrex/pasted"})
  void readsTheRunsFacts(String fixture) {
    Map<String, Object> job = Parsed.fixture(fixture).job();

    assertThat(job)
        .containsAllEntriesOf(
            Map.of(
                "app", "WarpX", "ranks", 4, "threads", 8, "wall_time", 20.0, "status", "complete"));
    assertThat(job.get("params"))
        .asInstanceOf(MAP)
        .containsAllEntriesOf(
            Map.of(
                "AMReX version",
                "25.03-4-g1a2b3c",
                "WarpX version",
                "25.03",
                "GPU backend",
                "CUDA",
                "GPU devices",
                "4",
                "min total time",
                "19.8"));
  }

  @ParameterizedTest
  @CsvSource({
    "'HiPACE++ (24.06) running in double precision', HiPACE++",
    "'Castro git describe: 24.02\nMicrophysics git describe: 24.02', Castro",
    "'AMReX git hash: 24.01\nPeleLMeX git hash:    v24.1', PeleLMeX",
    "'  ERF Git SHA      :: 0a1b2c', ERF"
  })
  void anApplicationIsKnownByItsBanner(String banner, String app) {
    assertThat(parse(START, banner, "\n", report(1, 1), END).job()).containsEntry("app", app);
  }

  @Test
  void aScriptsOutputBeforeTheRunDoesNotNameIt() {
    assertThat(parse("scripts git hash: 0a1b\n", START, report(1, 1), END).job())
        .containsEntry("app", null);
  }

  @Test
  void anOlderBannerCallsTheStartADate() {
    String banner =
        "  AMR-Wind Git SHA :: 0a1b\n  Exec. date       :: Mon Jun  1 08:09:10 2020\n"
            + "  Build date       :: May  4 2020 01:02:03\n";

    assertThat(parse(banner, START, report(1, 1), END).job())
        .containsEntry("started_at", Instant.parse("2020-06-01T08:09:10Z"));
  }

  @Test
  void aBannerBeforeTheStartLinesBelongsToTheRunThatFollows() {
    String banner = "  AMR-Wind version :: v%d\n  Exec. time       :: Wed Mar  4 0%<d:06:07 2026\n";
    Parsed parsed =
        parse(banner.formatted(1), START, banner.formatted(2), START, report(1, 1), END);

    assertThat(parsed.job())
        .containsEntry("app", "AMR-Wind")
        .containsEntry("started_at", Instant.parse("2026-03-04T02:06:07Z"));
    assertThat(parsed.params()).containsEntry("AMR-Wind version", "v2");
  }

  @ParameterizedTest
  @CsvSource({"1 GPU, 1", "1 GPU per MPI rank; 8 GPU(s) used in total, 8", "1 GPU per MPI rank,"})
  void countsTheDevicesOfTheWholeRun(String said, String devices) {
    Parsed parsed = parse("CUDA initialized with ", said, "\n", START, report(1, 1), END);

    assertThat(parsed.params().get("GPU devices")).isEqualTo(devices);
  }

  @Test
  void readsCastrosStartTime() {
    assertThat(
            parse(START, "Starting run at 05:06:07 UTC on 2026-03-04.\n", report(1, 1), END).job())
        .containsEntry("started_at", Instant.parse("2026-03-04T05:06:07Z"));
  }

  @Test
  void aRunWithNoMpiLineHasOneRankUnlessItsTimesShowMore() {
    String uneven = total(9) + tables("a 1 1 2 3 33.33%\n");

    assertThat(Parsed.fixture("amrex/serial").job())
        .containsEntry("ranks", 1)
        .containsEntry("threads", null);
    assertThat(parse("AMReX () initialized\n", uneven, END).job()).containsEntry("ranks", null);
    assertThat(parse(report(1, 1)).job()).containsEntry("ranks", null);
  }

  @Test
  void severalRunsAreSeveralJobsAndAKilledOneIsAWarning() {
    Parsed parsed = parse(START, START, report(1, 1), END, START, report(2, 2), END);

    assertThat(wallTimes(parsed)).containsExactly(2.0, 3.0);
    assertThat(parsed.problems())
        .singleElement()
        .asString()
        .contains("run.log:1:", "left no TinyProfiler report");
  }

  @Test
  void aRunThatFinishesWithNoReportSaysHowToGetOne() {
    Parsed parsed = parse(START, END);

    assertThat(parsed.jobs()).isEmpty();
    assertThat(parsed.problems()).singleElement().asString().contains("TINY_PROFILE=TRUE");
  }

  @Test
  void aReportThatLostItsBeginningIsNotBlamedOnTheBuild() {
    for (String rest : List.of(tables(row("step", 1, 1)), "END REGION solve\n")) {
      Parsed parsed = parse(START, "[...]\n", rest, END);

      assertThat(parsed.jobs()).isEmpty();
      assertThat(parsed.problems()).singleElement().asString().contains("Bring the whole log");
    }
  }

  @Test
  void onlyTheLastFlushCounts() {
    Parsed parsed = Parsed.fixture("amrex/flushes");

    assertThat(parsed.row(TIMERS, "timer", "relax()")).containsEntry("calls", 5.0);
    assertThat(parsed.row(MEMORY)).containsEntry("allocations", 5L);
    assertThat(parsed.params()).containsEntry("reports", "2");
  }

  @Test
  void aRunKilledAfterAFlushIsPartial() {
    Parsed parsed = parse(START, report(1, 1));

    assertThat(parsed.job()).containsEntry("status", "partial");
    assertThat(parsed.problems())
        .singleElement()
        .asString()
        .contains("expected AMReX's 'finalized' line");
  }

  @Test
  void aFlushCutInItsFirstTableLeavesTheOneBefore() {
    Parsed parsed = parse(report(1, 1), total(5));

    assertThat(parsed.job()).containsEntry("wall_time", 2.0).containsEntry("status", "partial");
    assertThat(parsed.problems()).singleElement().asString().contains("previous report is kept");
  }

  @Test
  void reportsWithNoBannerAreSeparateRunsUnlessCumulative() {
    assertThat(wallTimes(parse(report(5, 2), report(4, 3)))).containsExactly(3.0, 4.0);
    assertThat(wallTimes(parse(report(5, 2), report(6, 1)))).containsExactly(3.0, 2.0);
    assertThat(wallTimes(parse(report(5, 2), report(5, 2)))).containsExactly(3.0, 3.0);
    assertThat(wallTimes(parse(report(5, 2), total(4), tables(row("step", 5, 1)))))
        .containsExactly(3.0, 4.0);
    assertThat(wallTimes(parse(report(5, 2), report(6, 3)))).containsExactly(4.0);
  }

  @Test
  void anApplicationsBannerPartsRunsThatAmrexDoesNotAnnounce() {
    assertThat(wallTimes(parse("WarpX (1)\n", report(5, 2), "WarpX (1)\n", report(6, 3))))
        .containsExactly(3.0, 4.0);
  }

  @Test
  void twoRunsPastedOnOneLineAreTwoJobs() {
    String log = START + report(1, 1) + END + START + report(2, 2) + END;

    assertThat(wallTimes(parse(log.replace('\n', ' ')))).containsExactly(2.0, 3.0);
  }

  @Test
  void aRunWithNoTimersIsStillAJob() {
    assertThat(parse(START, total(0.5), END).job())
        .containsEntry("wall_time", 0.5)
        .containsEntry("status", "complete");
  }

  @Test
  void aTotalThatMayBeCutIsNotStored() {
    Parsed parsed = parse(START, total(125).substring(0, total(125).length() - 4));

    assertThat(parsed.jobs()).isEmpty();
    assertThat(parsed.problems())
        .singleElement()
        .asString()
        .contains("left no TinyProfiler report");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Print() << \"TinyProfiler total time across processes [min...avg...max]: \" << a;\n",
        "TinyProfiler total time across processes [min...avg...max]: 1 ... 2 ... 3\nis its title.\n",
        "+AMReX (24.01) initialized\n+BEGIN REGION a\n",
        "AMReX (24.01) initialized is the first line to look for.\n",
        "GPU Memory Usage:\n"
      })
  void aMentionGivesNothing(String text) {
    Parsed parsed = parse(text);

    assertThat(parsed.jobs()).isEmpty();
    assertThat(parsed.problems()).isEmpty();
  }

  private static List<Object> wallTimes(Parsed parsed) {
    List<Object> times = new ArrayList<>();
    parsed.jobs().forEach(job -> times.add(job.get("wall_time")));
    return times;
  }
}
