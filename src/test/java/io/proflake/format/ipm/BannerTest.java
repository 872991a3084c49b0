package io.proflake.format.ipm;

import static io.proflake.model.Table.CALLPATHS;
import static io.proflake.model.Table.COUNTERS;
import static io.proflake.model.Table.TIMERS;
import static org.assertj.core.api.Assertions.assertThat;

import io.proflake.format.Parsed;
import io.proflake.format.Problem;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BannerTest {
  @Test
  void theNewLayoutGivesMeansPerRank() {
    Parsed banner = Parsed.fixture("ipm/banner");
    assertThat(banner.job())
        .containsEntry("app", "wave")
        .containsEntry("threads", 8)
        .containsEntry("status", "complete")
        .containsEntry("started_at", Instant.parse("2026-03-04T06:00:00Z"));
    assertThat(banner.rows(TIMERS, "rank", null)).hasSize(5);
    assertThat(banner.row(TIMERS, "timer", "MPI_Send"))
        .containsEntry("calls", 40.0)
        .containsEntry("excl", 2.0);
    assertThat(banner.row(TIMERS, "timer", "ipm_main"))
        .containsEntry("excl", 13.75)
        .containsEntry("incl_min", 20.0)
        .containsEntry("incl_max", 21.0);
    assertThat(banner.row(CALLPATHS, "path", List.of("step")))
        .containsEntry("calls", null)
        .containsEntry("excl", 10.0);
    assertThat(banner.row(CALLPATHS, "path", List.of("step", "edge <x>", "MPI_Send")))
        .containsEntry("excl", 2.0);
  }

  @Test
  void theOldLayoutGivesCountersAndTheTimeOfUnlistedCalls() {
    Parsed banner = Parsed.fixture("ipm/old-banner");
    assertThat(banner.job()).containsEntry("started_at", Instant.parse("2011-03-02T08:30:15Z"));
    assertThat(banner.params())
        .containsEntry("command", "bin/drift coarse.in")
        .containsEntry("host", "blade7");
    assertThat(banner.row(TIMERS, "timer", "MPI_Recv")).containsEntry("calls", 3e6);
    assertThat(banner.row(TIMERS, "timer", "MPI_other"))
        .containsEntry("calls", null)
        .containsEntry("excl", 1.0);
    assertThat(banner.row(COUNTERS)).containsEntry("incl", 2e9);
    assertThat(banner.row(CALLPATHS, "path", List.of("relax")))
        .containsEntry("calls", 7.0)
        .containsEntry("excl", 22.5);
  }

  @Test
  void aTerseBannerStillTellsMpiFromComputation() {
    Parsed terse =
        Parsed.text("o", Samples.BANNER.replaceAll("(?m)^# +(\\[time|MPI_|fwrite).*\n", ""));
    assertThat(terse.rows(TIMERS)).hasSize(2);
    assertThat(terse.row(TIMERS, "timer", "MPI_other")).containsEntry("excl", 6.5);
    assertThat(terse.row(CALLPATHS, "path", List.of("step", "MPI_other")))
        .containsEntry("excl", 1.0);

    Parsed header = Parsed.text("o", Samples.before(Samples.OLD_BANNER, "# region"));
    assertThat(header.row(TIMERS, "timer", "MPI_other")).containsEntry("excl", 10.0);
  }

  @Test
  void pastingAndOtherRanksOutputChangeNothing() {
    Parsed clean = Parsed.text("o", Samples.BANNER);
    for (String text :
        List.of(
            Samples.BANNER.replace('\n', ' '),
            Samples.BANNER.replace("\n", "\n\n"),
            Samples.BANNER.replace("  ", " \u00a0"),
            Samples.BANNER.indent(4),
            Samples.BANNER.strip(),
            Samples.BANNER.replace("done\n", "done"),
            Samples.BANNER.replace("# MPI_Bcast", "rank 1 exits\n# MPI_Bcast"),
            Samples.BANNER + "#".repeat(70) + "\n# MPI_Wait 1.00 1 1.00\n")) {
      Parsed parsed = Parsed.text("o", text);
      assertThat(parsed.job()).as(text).containsEntry("status", "complete");
      assertThat(parsed.rows(TIMERS)).as(text).isEqualTo(clean.rows(TIMERS));
      assertThat(parsed.rows(CALLPATHS)).as(text).isEqualTo(clean.rows(CALLPATHS));
    }
  }

  @Test
  void aBannerCutInItsCallsIsPartialAndLosesNoMpiTime() {
    Parsed cut = Parsed.text("o", Samples.before(Samples.BANNER, "0           9.76"));
    assertThat(cut.job()).containsEntry("status", "partial");
    assertThat(cut.rows(TIMERS, "timer", "MPI_Send")).isEmpty();
    assertThat(cut.row(TIMERS, "timer", "MPI_other")).containsEntry("excl", 3.5);
    assertThat(cut.problems()).singleElement().asString().contains("before its closing line");
  }

  @Test
  void aCallThatCannotBeReadMakesItPartial() {
    Parsed parsed = Parsed.text("o", Samples.BANNER.replaceFirst("6.00              4", "6.0?  4"));
    assertThat(parsed.job()).containsEntry("status", "partial");
    assertThat(parsed.problems()).singleElement().asString().contains("cannot be read");
  }

  @Test
  void aBannerCutInItsHeaderIsRefused() {
    assertThat(Parsed.text("o", Samples.before(Samples.BANNER, "# mpi_tasks")).problems())
        .singleElement()
        .matches(Problem::refused)
        .asString()
        .contains("expected mpi_tasks");
  }

  @Test
  void aBannerCutBetweenTwoBlocksIsPartial() {
    String cut = Samples.before(Samples.BANNER, "###\n# region");
    assertThat(Parsed.text("o", cut).job()).containsEntry("status", "partial");
  }

  @Test
  void versionZeroEightNamesItsCodeAndHasNoTitleOverTheWholeRun() {
    String text =
        Samples.OLD_BANNER
            .replace("0.982", "0.8")
            .replace("command :", "code   :")
            .replaceFirst("#+\n# region  : \\*.*\n", "");
    Parsed parsed = Parsed.text("o", text);
    assertThat(parsed.job()).containsEntry("app", "drift").containsEntry("status", "complete");
    assertThat(parsed.row(TIMERS, "timer", "ipm_main")).containsEntry("excl", 40.0);
  }

  @Test
  void eachBannerIsAJob() {
    assertThat(Parsed.text("o", Samples.BANNER + Samples.OLD_BANNER + Samples.BANNER).jobs())
        .hasSize(3);
  }

  @Test
  void mentionsGiveNothing() {
    Parsed parsed =
        Parsed.files(
            Map.of(
                "a.diff", Samples.BANNER.replaceAll("(?m)^", "+"),
                "b.py", "if line == '##IPMv2.0.6#####':\n  tag = '<ipm_job_profile>'\n",
                "c.md",
                    "It starts with\n##IPMv2.0.6####\nand the log with\n<ipm_job_profile>\nSee\nCommunication Event Statistics\nfor MPI_Send.\n"));
    assertThat(parsed.jobs()).isEmpty();
    assertThat(parsed.problems()).isEmpty();
  }
}
