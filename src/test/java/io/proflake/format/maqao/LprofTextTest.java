package io.proflake.format.maqao;

import static io.proflake.model.Table.COUNTERS;
import static io.proflake.model.Table.TIMERS;
import static org.assertj.core.api.Assertions.assertThat;

import io.proflake.format.Parsed;
import io.proflake.format.Problem;
import org.junit.jupiter.api.Test;

class LprofTextTest {
  private final String table = Samples.files("text").get("lprof.txt");

  @Test
  void theSummaryGivesTimersWhoseNamesMayHoldBars() {
    Parsed parsed = Parsed.text("job.out", "output\n" + table + "more output\n");
    assertThat(parsed.job()).containsEntry("ranks", null).containsEntry("status", "complete");
    assertThat(parsed.row(TIMERS, "timer", "Bits::operator||(Bits)")).containsEntry("excl", 1.0);
    assertThat(parsed.rows(COUNTERS, "timer", "advance"))
        .extracting(row -> row.get("excl"))
        .containsExactly(75.0, 3.2);
  }

  @Test
  void aTableCutShortIsPartial() {
    Parsed parsed = Parsed.text("job.out", table.substring(0, table.indexOf("1.00") + 2));
    assertThat(parsed.job()).containsEntry("status", "partial");
    assertThat(parsed.row(TIMERS)).containsEntry("timer", "advance");
  }

  @Test
  void otherHeadingsAreQuotedOnce() {
    String loops = table.replace("Function Name", "Loop ID | Function Name");
    Parsed parsed = Parsed.text("job.out", loops + loops);
    assertThat(parsed.jobs()).isEmpty();
    assertThat(parsed.problems())
        .singleElement()
        .asString()
        .contains("job.out:2: cannot read MAQAO's table headed \"Loop ID | Function Name");
  }

  @Test
  void textCopiedFromThePageIsRefused() {
    Parsed parsed =
        Parsed.text("t", "NameModuleCoverage a (%)Time w.r.t. Wall Time a (s)\nrelaxwave80.58\n");
    assertThat(parsed.jobs()).isEmpty();
    assertThat(parsed.problems())
        .singleElement()
        .matches(Problem::refused)
        .asString()
        .contains("cell boundaries were lost", "fcts_and_loops.html or lprof_functions.csv");
    assertThat(Parsed.text("t", "Name\tModule\tCoverage a (%)\nrelax\twave\t80.5\n").problems())
        .singleElement()
        .asString()
        .contains("loop nesting were lost");
  }

  @Test
  void mentionsGiveNothing() {
    Parsed parsed =
        Parsed.text(
            "a.lua",
            "h = 'Function Name | Module'\n-- NameModuleCoverage (%)\n"
                + table.lines().toList().get(1)
                + "\nend\n");
    assertThat(parsed.jobs()).isEmpty();
    assertThat(parsed.problems()).isEmpty();
  }
}
