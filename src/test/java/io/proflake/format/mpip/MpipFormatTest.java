package io.proflake.format.mpip;

import static io.proflake.model.Table.CALLPATHS;
import static io.proflake.model.Table.HOSTS;
import static io.proflake.model.Table.JOBS;
import static io.proflake.model.Table.TIMERS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.MAP;

import io.proflake.format.Parsed;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;

class MpipFormatTest {
  private final String full;

  MpipFormatTest() throws IOException {
    this.full = IOUtils.resourceToString("/fixtures/mpip/full/heat.2.4242.1.mpiP", UTF_8);
  }

  @Test
  void addsUpEachRanksSitesByCallAndByPath() {
    Parsed parsed = parse(full);

    assertThat(parsed.rows(TIMERS)).hasSize(3);
    assertThat(parsed.row(TIMERS, "timer", "MPI_Wait", "rank", 0))
        .containsAllEntriesOf(Map.of("thread", 0, "calls", 150.0, "excl", 1.3, "incl", 1.3));
    assertThat(parsed.row(CALLPATHS, "timer", "MPI_Wait", "rank", 0))
        .containsEntry("path", List.of("main", "swap", "MPI_Wait"))
        .containsEntry("excl", 1.3);
    assertThat(parsed.row(CALLPATHS, "timer", "MPI_Allreduce"))
        .containsEntry("path", List.of("Grid::norm(int, int)", "MPI_Allreduce"));
    assertThat(parsed.problems()).isEmpty();
  }

  @Test
  void readsTheRunsFactsButNotItsEnvironment() {
    Parsed parsed = parse(full);

    assertThat(parsed.row(JOBS))
        .containsAllEntriesOf(
            Map.of(
                "app",
                "heat",
                "ranks",
                2,
                "wall_time",
                10.0,
                "status",
                "complete",
                "started_at",
                Instant.parse("2026-03-04T05:06:07Z")));
    assertThat(parsed.row(JOBS).get("params"))
        .asInstanceOf(MAP)
        .containsEntry("Version", "3.5.0")
        .doesNotContainKey("MPIP env var");
    assertThat(parsed.row(HOSTS, "rank", 1)).containsEntry("host", "right");
  }

  @Test
  void aConciseReportGivesTheAverageRank() {
    Parsed parsed = Parsed.fixture("mpip/concise");

    assertThat(parsed.row(TIMERS, "timer", "MPI_Wait"))
        .containsEntry("rank", null)
        .containsEntry("calls", null)
        .containsEntry("excl", 0.85);
    assertThat(parsed.row(JOBS)).containsEntry("ranks", 4).containsEntry("wall_time", 10.0);
    assertThat(parsed.row(JOBS).get("params")).asInstanceOf(MAP).containsKey("ranks_inferred");
  }

  @Test
  void reportsInsideALogAreAJobEach() {
    Parsed parsed = parse("starting\n" + full + "again\n" + full.replace("/heat", "/cool"));

    assertThat(parsed.rows(JOBS)).extracting(job -> job.get("app")).containsExactly("heat", "cool");
  }

  @Test
  void aCutReportKeepsItsWholeRows() {
    Parsed parsed = parse(full.substring(0, full.indexOf("20.00 100.00") + 8));

    assertThat(parsed.rows(TIMERS)).extracting(row -> row.get("rank")).containsExactly(0, 0);
    assertThat(parsed.row(JOBS)).containsEntry("status", "partial").containsEntry("ranks", 2);
    assertThat(parsed.problems())
        .singleElement()
        .asString()
        .contains("expected mpiP's 'End of Report'");
  }

  @Test
  void aReportCutBeforeItsTimesIsRefused() {
    Parsed parsed = parse(full.substring(0, full.indexOf("@--- Aggregate")));

    assertThat(parsed.jobs()).isEmpty();
    assertThat(parsed.problems())
        .singleElement()
        .asString()
        .contains("expected mpiP's Callsite Time statistics");
  }

  @Test
  void aDamagedRowMakesTheJobPartial() {
    Parsed parsed = parse(full.replace("45       20", "45       2x"));

    assertThat(parsed.row(JOBS)).containsEntry("status", "partial");
    assertThat(parsed.problems()).singleElement().asString().contains("found 'Wait 1 1 100 45 2x");
  }

  @Test
  void rowsHiddenByAThresholdAreNotLostQuietly() {
    Parsed parsed = parse(full.replaceFirst("Wait +2 +0 .*\n", ""));

    assertThat(parsed.problems()).singleElement().asString().contains("some times are too low");
  }

  @Test
  void aReportWithoutCallSiteTimesSaysWhyItHasNoTimers() {
    Parsed parsed = parse(full.replace("Callsite Time", "Callsite I/O"));

    assertThat(parsed.row(JOBS)).containsEntry("wall_time", 10.0);
    assertThat(parsed.problems()).singleElement().asString().contains("no times by call site");
  }

  @Test
  void aReportWhoseLineBreaksWereLostIsRefused() {
    Parsed parsed = parse(full.replace('\n', ' '));

    assertThat(parsed.jobs()).isEmpty();
    assertThat(parsed.problems()).singleElement().asString().contains("lost its line breaks");
  }

  @Test
  void anotherToolsHeaderGivesNothing() {
    Parsed parsed = parse("@ Command : ls\n@ Version : 2\n@--- Callsites: 3\n");

    assertThat(parsed.jobs()).isEmpty();
    assertThat(parsed.problems()).isEmpty();
  }

  private static Parsed parse(String text) {
    return Parsed.text("report.txt", text);
  }
}
