package io.proflake.format.ipm;

import static io.proflake.model.Table.COUNTERS;
import static io.proflake.model.Table.HOSTS;
import static io.proflake.model.Table.MESSAGES;
import static io.proflake.model.Table.TIMERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.proflake.format.Parsed;
import io.proflake.format.Problem;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReportTest {
  @Test
  void thePageGivesMessagesAndTimersWithoutCalls() {
    Parsed page = Parsed.fixture("ipm/report");
    assertThat(page.job()).containsEntry("app", "wave").containsEntry("status", "complete");
    assertThat(page.row(MESSAGES, "call", "MPI_Send"))
        .containsEntry("bytes", 1024L)
        .containsEntry("calls", 40.0)
        .containsEntry("time", 2.0)
        .containsEntry("time_max", 0.2);
    assertThat(page.row(TIMERS, "timer", "MPI_Bcast"))
        .containsEntry("calls", null)
        .containsEntry("excl", 3.0);
    assertThat((double) page.row(TIMERS, "timer", "MPI_other").get("excl"))
        .isCloseTo(1.5, within(1e-9));
    assertThat(page.row(COUNTERS)).containsEntry("incl", 4500.5);
    assertThat(page.rows(HOSTS)).extracting(row -> row.get("host")).containsExactly("cn01", "cn02");
  }

  @Test
  void aPageCutShortStoresNoHalfRow() {
    Parsed cut =
        Parsed.text(
            "index.html",
            Samples.before(
                Samples.REPORT, "52 </td></tr>\n</table>\n<table>\n<tr><td align=right> Host"));
    assertThat(cut.job()).containsEntry("status", "partial");
    assertThat(cut.row(MESSAGES)).containsEntry("call", "MPI_Bcast");
    assertThat(Parsed.text("index.html", Samples.before(Samples.REPORT, "%comm")).problems())
        .singleElement()
        .matches(Problem::refused)
        .asString()
        .contains("Bring the run's XML log");
  }

  @Test
  void thePagesOfRegionsAreNoJobs() {
    assertThat(
            Parsed.files(
                    Map.of(
                        "w_ipm_1/index.html",
                        Samples.REPORT,
                        "w_ipm_1/index_step.html",
                        Samples.REPORT))
                .jobs())
        .hasSize(1);
  }

  @Test
  void pastedTablesPinTheTaskCountFromTwoSides() {
    for (String text :
        List.of(
            Samples.PASTED,
            Samples.PASTED.replace(" | ", "\t").replace("|", ""),
            Samples.PASTED.replaceAll("(?m)^", "| "))) {
      Parsed pasted = Parsed.text("t", text);
      assertThat(pasted.job())
          .containsEntry("ranks", 8)
          .containsEntry("wall_time", 10.0)
          .containsEntry("status", "partial");
      assertThat(pasted.params()).containsEntry("ranks_inferred", "true");
      assertThat(pasted.row(TIMERS, "timer", "ipm_main")).containsEntry("excl", 7.25);
      assertThat(pasted.rows(TIMERS, "timer", "MPI_other")).isEmpty();
    }
  }

  @Test
  void withoutATaskCountNoTotalIsStored() {
    Parsed pasted = Parsed.text("t", Samples.PASTED.replace("(7)", "(5)"));
    assertThat(pasted.job()).containsEntry("ranks", null).containsEntry("wall_time", null);
    assertThat(pasted.rows(TIMERS)).isEmpty();
    assertThat(pasted.row(MESSAGES, "call", "MPI_Recv"))
        .containsEntry("calls", null)
        .containsEntry("time", null)
        .containsEntry("time_max", 0.09);
    assertThat(pasted.problems()).singleElement().asString().contains("lacks its task count");
  }

  @Test
  void aPastedHeaderIsBelieved() {
    Parsed pasted =
        Parsed.text("t", "mpi_tasks:\t8 on 1 hosts\nwallclock:\t10.5 sec\n" + Samples.PASTED);
    assertThat(pasted.job()).containsEntry("ranks", 8).containsEntry("wall_time", 10.5);
    assertThat(pasted.params()).doesNotContainKey("ranks_inferred");
  }

  @Test
  void aPasteWithoutCellOrLineBoundariesIsRefused() {
    for (String text :
        List.of(Samples.PASTED.replace("|", ""), Samples.PASTED.replace('\n', ' '))) {
      Parsed parsed = Parsed.text("t", text);
      assertThat(parsed.jobs()).isEmpty();
      assertThat(parsed.problems())
          .singleElement()
          .asString()
          .contains("Bring the report's index.html");
    }
  }
}
